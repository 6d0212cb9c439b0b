// Nim: rows of tokens.

import { html, range, styled } from "../dom.js";
import { numbered } from "../format.js";
import { line, takeable, touchedInHeap } from "./pieces.js";

/** @import { Board, Position } from "../types.js" */

/** @type {Board<Position & { heaps: number[] }>} */
export const nim = {
  last: "token",
  instruction: "Pick a token to take it and all those after it.",
  hintKey: "Pick a token with a star.",
  fits: ({ heaps }) => heaps.length <= 12 && heaps.every((size) => size <= 24),
  touched: touchedInHeap,

  draw(scene) {
    const lines = scene.position.heaps.map((size, heap) => {
      const taken = (scene.start.heaps[heap] ?? size) - size;
      return line(numbered("Heap", heap), size, [
        ...takeable(scene, { heap, size, look: "token" }),
        ...range(taken).map(() => html("span", { class: "gap" })),
      ]);
    });
    const longest = Math.max(1, ...scene.start.heaps);
    return styled(html("div", { class: "lines" }, ...lines), { longest });
  },
};
