// Fresh starts and puzzles. The page says how large they may be, and the service picks one.

import * as api from "./api.js";
import { Problem } from "./problem.js";

/** @import { Game, Play } from "./types.js" */

/**
 * @param {number} min
 * @param {number} max
 */
const from = (min, max) => ({ min, max });
const ROW = { blue: from(0, 2), red: from(4, 7) };

/**
 * The core games. 21 and a whole circle keep their classic starts, where the secret is to go second.
 * @type {Record<string, { start: object, classic?: boolean, puzzle: object }>}
 */
const CORE = {
  nim: {
    start: { heaps: [from(1, 4), from(3, 6), from(4, 7), from(5, 8)] },
    puzzle: { heaps: [from(2, 6), from(3, 8), from(5, 11), from(6, 13)] },
  },
  circular_nim: {
    start: { circles: [from(10, 15)] },
    classic: true,
    puzzle: { rows: [from(1, 4), from(2, 6), from(3, 9)] },
  },
  twenty_one: {
    start: {},
    classic: true,
    puzzle: { total: from(0, 9), target: from(21, 34), max_step: from(3, 7) },
  },
  poker_nim: {
    start: { heaps: [from(2, 4), from(3, 5), from(4, 7)], left_cache: 4, right_cache: 4 },
    puzzle: { heaps: [from(2, 5), from(3, 7), from(5, 9)], left_cache: from(1, 3), right_cache: 3 },
  },
  northcott: { start: { rows: [ROW, ROW, ROW, ROW] }, puzzle: { rows: [ROW, ROW, ROW, ROW] } },
};
/** A drawing cannot hold a range, so the seed picks one of these for a puzzle in Circular Nim. */
const BROKEN_CIRCLES = [
  "ooooo.ooo.",
  "oooooo..o.",
  "ooo.oo.o.",
  "oooo.oo..",
  "ooooooo.",
  "oo.ooooo.o.",
  "oooo.ooo.o.",
];
/** Rules that are short enough to change at once, and whose pattern can be proved. */
const INVENTED = { game: "custom", rules: "n - 1; n - 3; n - 4", heaps: [20] };
/** The catalogue's graph is too small to be a game. */
const GRAPH = {
  game: "graph",
  edges: ["ac", "ad", "bd", "be", "cf", "df", "dg", "eg", "ei", "fh", "gh", "gi", "hi"].map(
    (edge) => [...edge],
  ),
  tokens: ["a", "b", "e"],
};
/** A house, a tree and a flower. */
const HACKENBUSH = {
  game: "hackenbush",
  edges: ["ac", "bd", "cd", "ce", "de", "fg", "gh", "gi", "ij", "kl", "ll"].map((edge) => [
    ...edge,
  ]),
  ground: ["a", "b", "f", "k"],
};
/** In the other games, these counts of the catalogue's example vary a little. */
const COUNTS = ["heap", "heaps", "steps"];

/** @param {string} game */
export const isCore = (game) => Object.hasOwn(CORE, game);

/**
 * @param {Game} game
 * @returns {object | undefined}
 */
function template({ game, example }) {
  const name = COUNTS.find((name) => name in example);
  if (isCore(game) || game === "custom" || !name) return CORE[game]?.start;
  /** @param {unknown} count */
  const near = (count) => from(Math.max(1, Number(count) - 2), Number(count) + 3);
  const counts = example[name];
  return {
    ...example,
    [name]: Array.isArray(counts) ? counts.map(near) : near(counts),
  };
}

/**
 * Whether a game has more than one start.
 * @param {Game} game
 */
export const varies = (game) => Object.keys(template(game) ?? {}).length > 0;

/**
 * A start from which whoever moves first can win.
 * @param {Game} game
 * @param {Play | undefined} play
 * @param {AbortSignal} signal
 * @returns {Promise<object>}
 */
export async function fairStart(game, play, signal) {
  const fixed = [GRAPH, HACKENBUSH, INVENTED].find((it) => it.game === game.game);
  if (fixed) return { ...fixed, play: play ?? "normal" };
  const plain = { ...(template(game) ?? game.example), game: game.game, ...(play && { play }) };
  if (!varies(game)) return plain;
  // Misère Northcott is nearly always drawn, so a search for a won start would take long and fail.
  const anyStart = CORE[game.game]?.classic || (game.game === "northcott" && play === "misere");
  const where = anyStart ? {} : { outcome: "N" };
  const found = await api.positions({ position: plain, where, seed: api.freshSeed() }, 1, signal);
  return found.positions[0]?.position ?? { ...game.example, ...(play && { play }) };
}

/**
 * @param {string} game A core game.
 * @param {AbortSignal} signal
 */
export async function puzzleFor(game, signal, seed = api.freshSeed()) {
  const circle = BROKEN_CIRCLES[Number(seed.replace(/\D/g, "")) % BROKEN_CIRCLES.length];
  const position = {
    game,
    ...CORE[game]?.puzzle,
    ...(game === "circular_nim" && { circles: [circle] }),
  };
  const found = await api.positions(
    { position, where: { winning_move_count: 1 }, seed },
    1,
    signal,
  );
  if (!found.positions[0]) throw new Problem("No puzzle turned up.", { passing: true });
  return found.positions[0].position;
}

/**
 * The same puzzle for everyone whose calendar shows this date. The games take turns.
 * @param {Date} now
 * @param {AbortSignal} signal
 */
export function dailyPuzzle(now, signal) {
  const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  const games = Object.keys(CORE);
  const game = games[(day.getTime() / 86_400_000) % games.length] ?? "nim";
  return puzzleFor(game, signal, day.toISOString().slice(0, 10));
}
