// The public API. Addresses are relative to the page, so a path prefix works.

/** @import { Analysis, Count, Entry, Game, MoveList, Position, Sequence } from "./types.js" */

/** Counts past 2^53 come as strings, which JavaScript cannot round. */
const EXACT = "big=string&positions=false";
const ANALYSIS = `${EXACT}&explain=true&limit=0`;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {boolean} passing Whether the same request may succeed later.
   */
  constructor(message, passing) {
    super(message);
    this.passing = passing;
  }
}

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
  if (!response) throw new ApiError("The solver cannot be reached.", true);
  if (response.ok && reply) return reply;
  const detail = reply?.detail ?? `The solver's reply cannot be read (HTTP ${response.status}).`;
  throw new ApiError(detail, !reply || response.status >= 500);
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
  request(`v1/moves?${EXACT}&limit=${limit}&offset=${offset}`, signal, JSON.stringify(position));

/**
 * @param {Position} position
 * @param {string} move JSON
 * @param {AbortSignal} signal
 * @returns {Promise<{ played: Entry, analysis: Analysis }>}
 */
export const play = (position, move, signal) =>
  request(`v1/play?${ANALYSIS}`, signal, `{"position":${JSON.stringify(position)},"move":${move}}`);

/**
 * @param {string} query
 * @param {AbortSignal} signal
 * @returns {Promise<Sequence>}
 */
export const sequence = (query, signal) => request(`v1/sequence?${query}`, signal);
