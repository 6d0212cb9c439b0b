// Fetches what the table needs to show a position: its analysis, its moves and how it came about.

import * as api from "./api.js";
import { isDrawn, pictured } from "./boards/index.js";
import { jsonOf } from "./fields.js";
import { isPastLimit } from "./problem.js";

/** @import { Analysis, Count, Move, Position, Saved, Step, Turn } from "./types.js" */

/** A drawn board needs all its moves. The general view lists them only if they are few. */
const ALL_MOVES = 10_000;
const FEW_MOVES = 120;
/** A long match is judged in several requests, since each has its own limit on work. */
const MOVES_PER_REVIEW = 20;

/**
 * Valuing every move can be past a limit that the position itself is within.
 * @param {Position} position
 * @param {{ limit: number, offset: Count }} page
 * @param {AbortSignal} signal
 */
const movesWithinLimits = (position, page, signal) =>
  api.moves(position, page, signal).catch((error) => {
    if (isPastLimit(error)) return null;
    throw error;
  });

/**
 * The first and the last move of a position, and of each game in a sum. Between them they hold
 * every field that a move can have, such as `add` beside `take`.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
async function sampleMoves(position, signal) {
  if (Array.isArray(position.parts)) {
    const games = new Map(position.parts.map((part) => [part.game, part]));
    const moves = await Promise.all([...games.values()].map((part) => sampleMoves(part, signal)));
    return moves.flat().map((move) => ({ part: 0, move }));
  }
  const first = await movesWithinLimits(position, { limit: 1, offset: 0 }, signal);
  if (!first?.moves.length) return [];
  const offset = String(BigInt(first.move_count) - 1n);
  const last = await movesWithinLimits(position, { limit: 1, offset }, signal);
  return [...first.moves, ...(last?.moves ?? [])].map(({ move }) => move);
}

/**
 * @param {Analysis} analysis
 * @param {Position} start The match's first position, which decides how it is drawn.
 * @param {AbortSignal} signal
 * @returns {Promise<Step>}
 */
export async function stepFor(analysis, start, signal) {
  const page = { limit: isDrawn(start) ? ALL_MOVES : FEW_MOVES, offset: 0 };
  const legal = await movesWithinLimits(analysis.position, page, signal);
  if (legal?.next_offset === null) return { analysis, legal, samples: [] };
  const known = [analysis.best_move ?? [], legal?.moves ?? []].flat().map(({ move }) => move);
  const sampled = legal ? await sampleMoves(analysis.position, signal) : [];
  return { analysis, legal, samples: [...known, ...sampled] };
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
    for (const [index, { by, mirrored }] of next.entries()) {
      const entry = review.moves[index];
      if (entry) turns.push({ entry, by, mirrored });
    }
    ({ analysis } = review);
  }
  return { start, turns, puzzle, step: await stepFor(analysis, start, signal) };
}
