// The public API. Addresses are relative to the page, so a path prefix works.

import { plainDetail, Problem } from "./problem.js";

/** @import { Analysis, Count, Game, MoveList, Position, Review, Sequence } from "./types.js" */

/** Counts past 2^53 come as strings, which JavaScript cannot round. */
const EXACT = "big=string";
const ANALYSIS = `${EXACT}&explain=true&limit=0`;
/** The statuses that judge the request itself, so that sending it again is no use. */
const REFUSALS = [400, 413, 422];

/**
 * @template Reply
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {string} [body]
 * @returns {Promise<Reply>}
 */
async function request(path, signal, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body };
  const response = await fetch(path, { signal, ...(body && post) }).catch(() => null);
  // A proxy's error page is not JSON.
  const reply = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Problem("The solver cannot be reached.", { passing: true });
  if (response.ok && reply) return reply;
  if (typeof reply?.detail !== "string") {
    const message = `The solver’s reply cannot be read (HTTP ${response.status}).`;
    throw new Problem(message, { passing: true });
  }
  throw new Problem(plainDetail(reply), { ...reply, passing: !REFUSALS.includes(response.status) });
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<{ games: Game[] }>}
 */
export const games = (signal) => request("v1/games?big=string", signal);

/**
 * @param {string} position JSON
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export const solve = (position, signal) => request(`v1/solve?${ANALYSIS}`, signal, position);

/**
 * @param {Position} position
 * @param {{ limit: number, offset: Count }} page
 * @param {AbortSignal} signal
 * @returns {Promise<MoveList>}
 */
export const moves = (position, { limit, offset }, signal) =>
  request(
    `v1/moves?${EXACT}&positions=false&limit=${limit}&offset=${offset}`,
    signal,
    JSON.stringify(position),
  );

/**
 * Plays some moves, and judges each.
 * @param {Position} position
 * @param {string[]} moves JSON
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export async function review(position, moves, signal) {
  let analysis = await solve(JSON.stringify(position), signal);
  const judged = [];
  for (const move of moves) {
    const body = `{"position":${JSON.stringify(analysis.position)},"move":${move}}`;
    /** @type {{ played: Review["moves"][number], analysis: Analysis }} */
    const reply = await request(`v1/play?${ANALYSIS}`, signal, body);
    const mistake = analysis.outcome === "N" && !reply.played.wins;
    judged.push({ ...reply.played, mistake, better: mistake ? analysis.best_move : null });
    ({ analysis } = reply);
  }
  return { moves: judged, analysis };
}

/**
 * @param {string} query
 * @param {AbortSignal} signal
 * @returns {Promise<Sequence>}
 */
export const sequence = (query, signal) => request(`v1/sequence?${query}`, signal);
