// The public API, asked of the service or, on a static site, of the JavaScript package. No other
// file knows which. Addresses are relative to the page, so a path prefix works.

import { FIRST } from "./format.js";
import { plainDetail, Problem } from "./problem.js";

/** @import { Analysis, Count, Entry, Found, Game, MoveList, Position, Recipe, Review, Sequence, Strategy, Valued } from "./types.js" */

const SITE = location.origin + location.pathname;
/** The address of the package. Only the page that bindings/js/scripts/site.js writes has one. */
const PACKAGE = document.querySelector('meta[name="solver"]')?.getAttribute("content");
/** Where a command can reach the API. A static site has none, so that is one's own service. */
export const SERVICE = PACKAGE ? "http://localhost:8080/" : SITE;
const BATCH_MS = 60_000;

const WORDED = `count_from=${FIRST}`;
const ANALYSIS = `${WORDED}&explain=true&limit=0`;
/** The statuses that judge the request itself, so that sending it again is no use. */
const REFUSALS = [400, 413, 422];

/**
 * The service's sentences put a graph's nodes in backticks, where a player expects quotes.
 * @param {string} name
 * @param {unknown} value
 * @returns {unknown}
 */
function requoted(name, value) {
  if (name === "sentences" && Array.isArray(value))
    return value.map((text) => requoted("text", text));
  const prose = typeof value === "string" && ["text", "summary", "label"].includes(name);
  return prose ? value.replace(/`([^`]*)`/g, "“$1”") : value;
}

/** @param {string} text */
const readJson = (text) => JSON.parse(text, requoted);

/**
 * @callback Transport
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {string} [body]
 * @param {(text: string) => unknown} [read] Reads a reply that is no refusal.
 * @returns {Promise<any>}
 */

/** @param {{ detail: string, status: number }} refusal */
const problemOf = (refusal) =>
  new Problem(plainDetail(refusal), { ...refusal, passing: !REFUSALS.includes(refusal.status) });

/** @type {Transport} */
async function askService(path, signal, body, read = readJson) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body };
  const response = await fetch(path, { signal, ...(body && post) }).catch(() => null);
  // A proxy's error page is not JSON.
  const reply = await response
    ?.text()
    .then((text) => (response.ok ? read(text) : readJson(text)))
    .catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Problem("The solver cannot be reached.", { passing: true });
  if (response.ok && reply) return reply;
  if (typeof reply?.detail !== "string") {
    const message = `The solver’s reply cannot be read (HTTP ${response.status}).`;
    throw new Problem(message, { passing: true });
  }
  throw problemOf({ ...reply, status: response.status });
}

/** @type {Promise<Record<string, Function>> | undefined} */
let loading;

/** A proof and a picture may each take seconds, and a move should wait for neither. */
const loadSolver = () =>
  (loading ??= import(new URL(PACKAGE ?? "", SITE).href)
    .then(({ createSolver }) => createSolver({ workers: 3 }))
    .catch(() => {
      loading = undefined;
      throw new Problem("The solver could not be loaded.", { passing: true });
    }));

/** @type {Transport} */
async function askPackage(path, signal, body, read = readJson) {
  const solver = await loadSolver();
  const { pathname, searchParams } = new URL(path, SITE);
  const route = pathname.split("/").at(-1) ?? "";
  // Each position of a batch has limits of its own, so only the clock bounds the whole.
  const signals = route === "batch" ? [signal, AbortSignal.timeout(BATCH_MS)] : [signal];
  const parameters = { ...Object.fromEntries(searchParams), signal: AbortSignal.any(signals) };
  const given = body && route === "batch" ? JSON.parse(body) : body;
  try {
    const reply = await solver[route]?.(given, parameters);
    return read(typeof reply === "string" ? reply : JSON.stringify(reply));
  } catch (/** @type {any} */ error) {
    signal.throwIfAborted();
    if (error.problem) throw problemOf(error.problem);
    const message = parameters.signal.aborted ? "The solver took too long." : error.message;
    throw new Problem(message, { passing: true });
  }
}

const request = PACKAGE ? askPackage : askService;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<{ games: Game[], recipes: Recipe[] }>}
 */
export const games = (signal) => request("v1/games", signal);

/**
 * @param {string} position JSON
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export const solve = (position, signal) => request(`v1/solve?${ANALYSIS}`, signal, position);

/**
 * @param {Position} position
 * @param {number} limit
 * @param {AbortSignal} signal
 * @returns {Promise<MoveList>}
 */
export const moves = (position, limit, signal) =>
  request(`v1/moves?${WORDED}&positions=false&limit=${limit}`, signal, JSON.stringify(position));

/**
 * Plays some moves, and judges each.
 * @param {Position} position
 * @param {string[]} moves JSON
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export const review = (position, moves, signal) =>
  request(
    `v1/review?${ANALYSIS}`,
    signal,
    `{"position":${JSON.stringify(position)},"moves":[${moves}]}`,
  );

/**
 * The move that an opponent chooses: the best one as often as `skill` says.
 * @param {Position} position
 * @param {{ skill: number, seed: string }} opponent
 * @param {AbortSignal} signal
 * @returns {Promise<{ chosen_move: Entry | null }>}
 */
export const choose = (position, { skill, seed }, signal) =>
  request(
    `v1/solve?${WORDED}&limit=0&skill=${skill}&seed=${seed}`,
    signal,
    JSON.stringify(position),
  );

/**
 * The positions that fit a template, in which a count may be a range.
 * @param {{ position: object, where?: object, seed?: string }} search
 * @param {number} limit
 * @param {AbortSignal} signal
 * @returns {Promise<{ positions: Found[], count: Count | null }>}
 */
export const positions = (search, limit, signal) =>
  request(`v1/positions?limit=${limit}`, signal, JSON.stringify(search));

/**
 * The matches of a template with two ranges, as an SVG file.
 * @param {{ position: object, where?: object }} search
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export const picture = (search, signal) =>
  request("v1/positions?format=svg", signal, JSON.stringify(search), String);

/** A seed that gives another draw each time. */
export const freshSeed = () => String(Math.floor(Math.random() * 2 ** 32));

/**
 * @param {string} query
 * @param {AbortSignal} signal
 * @returns {Promise<Sequence>}
 */
export const sequence = (query, signal) => request(`v1/sequence?${query}`, signal);

/**
 * Solves each position on its own, so that one without an answer does not take the others with it.
 * @param {object[]} positions
 * @param {AbortSignal} signal
 * @returns {Promise<(Valued | null)[]>}
 */
export async function solveEach(positions, signal) {
  /** @type {(Valued | { error: { status: number, detail: string } })[]} */
  const replies = await request(
    "v1/batch?limit=0&positions=false",
    signal,
    JSON.stringify(positions),
  );
  return replies.map((reply) => {
    if (!("error" in reply)) return reply;
    if (REFUSALS.includes(reply.error.status)) return null;
    throw new Problem("The solver was too busy to finish.", { passing: true });
  });
}

/**
 * The proved rule of a position's game, and the verdict on a claim about it.
 * @param {{ position: Position, claim?: string }} question
 * @param {AbortSignal} signal
 * @returns {Promise<Strategy>}
 */
export const strategy = (question, signal) =>
  request("v1/strategy", signal, JSON.stringify(question));
