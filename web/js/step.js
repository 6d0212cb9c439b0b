// Fetches what the table needs to show a position: its analysis, its moves and how it came about.

import * as api from "./api.js";
import { isDrawn, pictured } from "./boards/index.js";
import { jsonOf } from "./fields.js";
import { worded, wordedAnalysis, wordedLine } from "./move-text.js";
import { isPastLimit } from "./problem.js";

/** @import { Analysis, Position, Saved, Step, Turn } from "./types.js" */

/** A drawn board needs all its moves. The general view lists them only if they are few. */
const ALL_MOVES = 10_000;
const FEW_MOVES = 120;
/** A long match is judged in several requests, since each has its own limit on work. */
const MOVES_PER_REVIEW = 20;

/**
 * Valuing every move can be past a limit that the position itself is within.
 * @param {Position} position
 * @param {number} limit
 * @param {AbortSignal} signal
 */
const movesWithinLimits = (position, limit, signal) =>
  api.moves(position, limit, signal).catch((error) => {
    if (isPastLimit(error)) return null;
    throw error;
  });

/**
 * @param {Analysis} analysis
 * @param {Position} start The match's first position, which decides how it is drawn.
 * @param {AbortSignal} signal
 * @returns {Promise<Step>}
 */
export async function stepFor(analysis, start, signal) {
  const limit = isDrawn(start) ? ALL_MOVES : FEW_MOVES;
  const list = await movesWithinLimits(analysis.position, limit, signal);
  const legal = list && { ...list, moves: list.moves.map((it) => worded(it, analysis.position)) };
  return { analysis: wordedAnalysis(analysis), legal };
}

/**
 * Plays a saved match through to where it was left.
 * @param {Saved} saved
 * @param {Set<string>} lists The fields that hold lists.
 * @param {AbortSignal} signal
 */
export async function replay(saved, lists, signal) {
  let analysis = await api.solve(jsonOf(saved.start, lists), signal);
  // Only a circle given as a picture keeps its slots from move to move.
  const picture = pictured(analysis.position);
  if (picture !== analysis.position) analysis = await api.solve(JSON.stringify(picture), signal);
  const start = analysis.position;
  const puzzle = saved.puzzle && analysis.winning_move_count === 1;
  /** @type {Turn[]} */
  const turns = [];
  for (let done = 0; done < saved.turns.length; done += MOVES_PER_REVIEW) {
    const next = saved.turns.slice(done, done + MOVES_PER_REVIEW);
    const review = await api.review(
      analysis.position,
      next.map(({ move }) => move),
      signal,
    );
    const entries = wordedLine(review.moves, analysis.position);
    for (const [index, { by, mirrored }] of next.entries()) {
      const entry = entries[index];
      if (entry) turns.push({ entry, by, mirrored });
    }
    ({ analysis } = review);
  }
  return { start, turns, puzzle, step: await stepFor(analysis, start, signal) };
}
