// Chomp: a bar of chocolate whose top left square is poisoned.

import { html, range, styled } from "../dom.js";
import { numbered } from "../format.js";
import { isChomp } from "../recipes.js";
import { spot } from "./pieces.js";

/** @import { Board, Move, Position, Scene } from "../types.js" */
/** @typedef {Position & { heaps: number[][] }} Chomp Each heap is the lengths of a bar's rows. */

/**
 * The squares that a move eats. The first is the one that was chosen.
 * @param {Move} move
 * @param {Scene<Chomp>} scene
 */
function eaten({ heap, leave }, { position }) {
  const [after = []] = /** @type {number[][]} */ (leave);
  return (position.heaps[Number(heap)] ?? []).flatMap((length, row) =>
    range(length)
      .slice(after[row])
      .map((column) => `${heap}:${row}:${column}`),
  );
}

/** @type {Board<Chomp>} */
export const chomp = {
  last: "move",
  instruction: "Pick a square to eat it, with all below it and to its right.",
  hintKey: "Pick a square with a star.",
  touched: eaten,
  fits: (position) =>
    isChomp(position) &&
    position.heaps.length <= 4 &&
    position.heaps.every((bar) => bar.length <= 12 && bar.every((length) => length <= 12)),

  draw(scene) {
    const bites = new Map(scene.moves.map((entry) => [eaten(entry.move, scene)[0], entry]));
    const poison = { class: "chocolate poison", role: "img", "aria-label": "The poisoned square" };
    const bars = scene.start.heaps.map((whole, heap) => {
      const rows = whole.map((length, row) => {
        const squares = range(length).map((column) => {
          const id = `${heap}:${row}:${column}`;
          if (row + column === 0) return html("span", poison, "☠\uFE0E");
          return spot(scene, {
            id,
            look: bites.has(id) ? "chocolate" : "eaten",
            entry: bites.get(id),
          });
        });
        return html(
          "div",
          { role: "group", "aria-label": numbered("Row", row), "data-group": "" },
          ...squares,
        );
      });
      const name =
        scene.start.heaps.length > 1 && html("p", { class: "line-name" }, numbered("Bar", heap));
      return html("div", { class: "bar" }, name, ...rows);
    });
    const width = Math.max(1, ...scene.start.heaps.flat());
    const height = Math.max(1, ...scene.start.heaps.map((bar) => bar.length));
    return styled(html("div", { class: "bars" }, ...bars), { width, height });
  },
};
