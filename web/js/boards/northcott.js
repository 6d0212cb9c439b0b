// Northcott's game: a checkerboard.

import { html, range } from "../dom.js";
import { FIRST, numbered } from "../format.js";
import { checkerboard } from "./checkerboard.js";
import { findMove, spot } from "./pieces.js";

/** @import { Board, Position, Scene } from "../types.js" */
/** @typedef {{ blue: number, red: number }} Row */
/** @typedef {Position & { rows: Row[], width: number, to_move: string }} Northcott */

/**
 * @param {Row} row
 * @param {number} column
 */
const colourAt = ({ blue, red }, column) =>
  (column === blue && "blue") || (column === red && "red");
const LETTERS = { blue: "B", red: "R" };

/**
 * @param {Scene<Northcott>} scene
 * @param {Row} checkers
 * @param {number} row
 */
function rank(scene, checkers, row) {
  const squares = range(scene.position.width).map((to) => {
    const colour = colourAt(checkers, to);
    const look = (row + to) % 2 ? "square dark" : "square";
    const piece = { class: `checker ${colour}`, "data-piece": `${colour}:${row}` };
    return spot(
      scene,
      { id: `${row}:${to}`, look, entry: findMove(scene, { row, to }) },
      colour && html("span", piece, LETTERS[colour]),
    );
  });
  const [blue, red] = [checkers.blue, checkers.red].map((column) => numbered("column", column));
  const label = `${numbered("Row", row)}: blue in ${blue}, red in ${red}`;
  return { label, coordinate: row + FIRST, squares };
}

/** @type {Board<Northcott>} */
export const northcott = {
  last: "move",
  instruction: "Pick a dotted square to slide your checker there.",
  hintKey: "Pick a square with a star.",
  fits: ({ rows, width }) => rows.length > 0 && rows.length <= 12 && width <= 12,
  touched: ({ row, from, to }) => [`${row}:${from}`, `${row}:${to}`],
  side: ({ to_move }) => (to_move === "left" ? "Blue" : "Red"),

  drawn({ rows, width, ...rest }) {
    /** @param {Row} row */
    const picture = (row) =>
      range(width).map((column) => {
        const colour = colourAt(row, column);
        return colour ? LETTERS[colour] : ".";
      });
    return { ...rest, board: rows.map((row) => picture(row).join("")) };
  },

  draw(scene) {
    const { rows, width } = scene.position;
    const ranks = rows.map((checkers, row) => rank(scene, checkers, row));
    return checkerboard(
      ranks,
      range(width).map((column) => column + FIRST),
    );
  },
};
