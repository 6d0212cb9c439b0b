// Poker Nim: heaps of beans, and each player's cache.

import { html, styled } from "../dom.js";
import { numbered, roughTotal, titled } from "../format.js";
import { line, pile, spot, takeable, touchedInHeap } from "./pieces.js";

/** @import { Board, Position, Scene } from "../types.js" */
/** @typedef {Position & { heaps: number[], left_cache: number, right_cache: number, to_move: string }} PokerNim */

/**
 * @param {Scene<PokerNim>} scene
 * @param {"left" | "right"} side
 */
function cache({ position, step }, side) {
  const size = position[`${side}_cache`];
  const moving = position.to_move === side && !step.analysis.game_over;
  return html(
    "div",
    { class: moving ? "cache moving" : "cache" },
    html("span", { class: "line-name" }, `${titled(side)}’s cache`, html("b", {}, String(size))),
    pile(size, "bean"),
  );
}

/**
 * The empty places after a heap that the mover can fill.
 * @param {Scene<PokerNim>} scene
 * @param {number} heap
 * @param {number} size
 */
const additions = (scene, heap, size) =>
  scene.moves
    .filter(({ move }) => move.heap === heap && move.add !== undefined)
    .map((entry) => ({ entry, index: size + Number(entry.move.add) - 1 }))
    .sort((a, b) => a.index - b.index)
    .map(({ entry, index }) => spot(scene, { id: `${heap}:${index}`, look: "vacancy", entry }));

/** @param {PokerNim} position */
const beans = ({ heaps, left_cache, right_cache }) =>
  roughTotal([...heaps, left_cache, right_cache]);

/** @type {Board<PokerNim>} */
export const pokerNim = {
  last: "bean",
  instruction: "Pick a bean to take it and those after it, or a + to add from your cache.",
  hintKey: "Pick a bean with a star.",
  fits: (position) => position.heaps.length <= 8 && beans(position) <= 48,
  touched: touchedInHeap,
  side: ({ to_move }) => titled(to_move),

  draw(scene) {
    const lines = scene.position.heaps.map((size, heap) =>
      line(numbered("Heap", heap), size, [
        ...takeable(scene, { heap, size, look: "bean" }),
        ...additions(scene, heap, size),
      ]),
    );
    const longest = Math.min(11, beans(scene.start));
    return html(
      "div",
      { class: "poker" },
      styled(html("div", { class: "lines" }, ...lines), { longest }),
      html("div", { class: "caches" }, cache(scene, "left"), cache(scene, "right")),
    );
  },
};
