// Wythoff's game: a queen whose distances from the corner are the two heaps.

import { html, range } from "../dom.js";
import { numbered } from "../format.js";
import { checkerboard } from "./checkerboard.js";
import { spot } from "./pieces.js";

/** @import { Board, Move, Position, Scene } from "../types.js" */
/** @typedef {Position & { heaps: [number, number] }} Wythoff */

/**
 * The square that a move takes the queen to.
 * @param {Move} move
 * @param {Wythoff} position
 */
function landing({ take }, { heaps }) {
  const taken = /** @type {number[]} */ (take);
  return heaps.map((size, index) => size - (taken[index] ?? 0)).join(":");
}

/**
 * @param {Scene<Wythoff>} scene
 * @param {number} x
 * @param {number} y
 */
function square(scene, x, y) {
  const id = `${x}:${y}`;
  const look = `square ${(x + y) % 2 ? "" : "dark"} ${x + y === 0 ? "corner" : ""}`;
  const entry = scene.moves.find(({ move }) => landing(move, scene.position) === id);
  const queen = { class: "queen", "data-piece": "queen", role: "img", "aria-label": "The queen" };
  return spot(
    scene,
    { id, look, entry },
    id === scene.position.heaps.join(":") && html("span", queen),
  );
}

/** @type {Board<Wythoff>} */
export const wythoff = {
  last: "move",
  instruction: "Slide the queen left, down or diagonally towards the ringed corner.",
  hintKey: "Pick a square with a star.",
  fits: ({ heaps }) => heaps.every((size) => size <= 15),
  touched: (move, { position }) => [position.heaps.join(":"), landing(move, position)],

  draw(scene) {
    const [width, height] = scene.start.heaps;
    const files = range(width + 1);
    const ranks = range(height + 1)
      .reverse()
      .map((y) => ({
        label: `${y} left in ${numbered("heap", 1)}`,
        coordinate: y,
        squares: files.map((x) => square(scene, x, y)),
      }));
    const [across, up] = scene.position.heaps;
    const key = `${numbered("Heap", 0)} is the ${across} across, and ${numbered("heap", 1)} is the ${up} up.`;
    return html(
      "div",
      { class: "wythoff" },
      checkerboard(ranks, files),
      html("p", { class: "line-name" }, key),
    );
  },
};
