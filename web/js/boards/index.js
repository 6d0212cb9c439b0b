// Chooses how a position is drawn.

import { chomp } from "./chomp.js";
import { circularNim } from "./circular-nim.js";
import { slidingCoins, turningCoins } from "./coins.js";
import { generalBoard } from "./general.js";
import { graph } from "./graph.js";
import { hackenbush } from "./hackenbush.js";
import { kayles } from "./kayles.js";
import { nim } from "./nim.js";
import { northcott } from "./northcott.js";
import { piles } from "./piles.js";
import { pokerNim } from "./poker-nim.js";
import { staircase } from "./staircase.js";
import { twentyOne } from "./twenty-one.js";
import { wythoff } from "./wythoff.js";

/** @import { Board, Position, Step } from "../types.js" */

/** Each board reads the fields of its own game, which its key here guarantees. */
const BOARDS = /** @type {Record<string, Board[]>} */ (
  /** @type {unknown} */ ({
    nim: [nim],
    circular_nim: [circularNim],
    twenty_one: [twentyOne],
    poker_nim: [pokerNim],
    northcott: [northcott],
    kayles: [kayles],
    dawsons_kayles: [kayles],
    staircase_nim: [staircase],
    wythoff: [wythoff],
    graph: [graph],
    hackenbush: [hackenbush],
    custom: [chomp, slidingCoins, turningCoins, piles],
  })
);

/**
 * The first of the game's boards that can draw the position, or else the general view.
 * @param {Position} position
 */
export const boardFor = (position) =>
  BOARDS[position.game]?.find((board) => board.fits(position)) ?? generalBoard;

/**
 * The board for one step of a match. A drawing needs all the step's moves.
 * @param {Position} start
 * @param {Step} step
 */
export function boardAt(start, { analysis, legal }) {
  const board = boardFor(start);
  if (legal?.next_offset !== null) return generalBoard;
  return board.stillFits?.(analysis.position, legal.moves) === false ? generalBoard : board;
}

/**
 * The name of the side to move, at any size, in a game whose sides differ.
 * @param {Position} position
 */
export const sideToMove = (position) => BOARDS[position.game]?.[0]?.side?.(position);

/** @param {Position} position */
export const isDrawn = (position) => boardFor(position) !== generalBoard;

/**
 * The position in picture notation, where its game has one.
 * @param {Position} position
 */
export const pictured = (position) => boardFor(position).drawn?.(position) ?? position;
