// Fresh starts and puzzles. The page says how large they may be, and the service picks one.

import * as api from "./api.js";
import { Problem } from "./problem.js";
import { recipeOf } from "./recipes.js";

/** @import { Game, Heap, Position } from "./types.js" */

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
 * @param {object} position A template.
 * @param {object} where
 * @param {AbortSignal} signal
 */
async function drawOne(position, where, signal, seed = api.freshSeed()) {
  return (await api.positions({ position, where, seed }, 1, signal)).positions[0]?.position;
}

/** The sizes to try in turn for rules that a player chose, since those may need a large heap. */
const SIZES = [from(5, 12), from(0, 40), from(0, 1000)];
const WON_BY_A_MOVE = { winning_move_count: { min: 1 } };

/**
 * One heap that the first player can win, under the rules of a position.
 * @param {Partial<Position>} like
 * @param {AbortSignal} signal
 */
async function heapUnder(like, signal) {
  const [heap] = /** @type {Heap[]} */ (like.heaps);
  for (const size of SIZES) {
    const heaps = [Array.isArray(heap) ? heap.map(() => size) : size];
    const found = await drawOne({ ...like, heaps }, WON_BY_A_MOVE, signal);
    if (found) return found;
  }
  throw new Problem("No start that can be won turned up under these rules. Type one under Heaps.");
}

/**
 * A start under rules or on a graph that a player typed.
 * @param {Position} like
 * @param {AbortSignal} signal
 */
function ownStart(like, signal) {
  if (like.game === "graph") {
    const [edge] = /** @type {unknown[][]} */ (like.edges);
    return edge ? { ...like, tokens: [edge[0]] } : { ...GRAPH, play: like.play };
  }
  const recipe = recipeOf(like);
  if (!recipe) return heapUnder(like, signal);
  return { ...like, heaps: recipe.heaps, ...(recipe.shared && { shared: recipe.shared }) };
}

/**
 * A start from which whoever moves first can win.
 * @param {Game} game
 * @param {Partial<Position>} like A position whose rules and ending are kept, or nothing.
 * @param {AbortSignal} signal
 * @returns {Promise<object>}
 */
export async function fairStart(game, like, signal) {
  if (like.rules || like.tokens) return ownStart(/** @type {Position} */ (like), signal);
  // The fields that a sequence depends on are a game's rules, such as `takes`.
  const names = ["play", ...(game.sequence_fields ?? [])];
  const kept = Object.fromEntries(Object.entries(like).filter(([name]) => names.includes(name)));
  const fixed = [GRAPH, HACKENBUSH, INVENTED].find((it) => it.game === game.game);
  if (fixed) return { ...fixed, play: "normal", ...kept };
  const plain = { ...(template(game) ?? game.example), game: game.game, ...kept };
  if (!varies(game)) return plain;
  // Misère Northcott is nearly always drawn, so a search for a won start would take long and fail.
  const anyStart =
    CORE[game.game]?.classic || (game.game === "northcott" && like.play === "misere");
  const found = await drawOne(plain, anyStart ? {} : WON_BY_A_MOVE, signal);
  if (found) return found;
  return like.heaps && game.sequence_fields
    ? heapUnder(like, signal)
    : { ...game.example, ...kept };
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
  const found = await drawOne(position, { winning_move_count: 1 }, signal, seed);
  if (!found) throw new Problem("No puzzle turned up.", { passing: true });
  return found;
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
