// Chooses how a position is drawn.

import { circularNim } from "./circular-nim.js";
import { generalBoard } from "./general.js";
import { graph } from "./graph.js";
import { kayles } from "./kayles.js";
import { nim } from "./nim.js";
import { northcott } from "./northcott.js";
import { pokerNim } from "./poker-nim.js";
import { staircase } from "./staircase.js";
import { twentyOne } from "./twenty-one.js";
import { wythoff } from "./wythoff.js";

/** @import { Board, Position } from "../types.js" */

/** Each board reads the fields of its own game, which its key here guarantees. */
const BOARDS = /** @type {Record<string, Board>} */ (
  /** @type {unknown} */ ({
    nim,
    circular_nim: circularNim,
    twenty_one: twentyOne,
    poker_nim: pokerNim,
    northcott,
    kayles,
    dawsons_kayles: kayles,
    staircase_nim: staircase,
    wythoff,
    graph,
  })
);

export { generalBoard };

/**
 * The game's own board, or the general view if it has none or the position is too large for it.
 * @param {Position} position
 */
export function boardFor(position) {
  const board = BOARDS[position.game];
  return board?.fits(position) ? board : generalBoard;
}

/** @param {Position} position */
export const isDrawn = (position) => boardFor(position) !== generalBoard;

/**
 * The position in picture notation, where its game has one.
 * @param {Position} position
 */
export const pictured = (position) => boardFor(position).drawn?.(position) ?? position;
