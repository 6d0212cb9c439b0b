// Which picture shows a game's pattern, and how its values are fetched: a plot for one number, and
// a grid for two.

import * as api from "../api.js";
import { range } from "../dom.js";
import { fieldText } from "../fields.js";
import { isCount, numbered } from "../format.js";
import { isPastLimit, Problem } from "../problem.js";
import { grid } from "./grid.js";
import { plot } from "./plot.js";

/** @import { Game, Position, Valued } from "../types.js" */
/** @import { Value } from "./plot.js" */
/** @typedef {(width: number) => Element[]} Drawing */

/**
 * @typedef {object} Pattern
 * @property {string} key Equal for patterns that look the same.
 * @property {string} subject
 * @property {boolean} sized Whether the number of sizes can be chosen.
 * @property {(count: string, signal: AbortSignal) => Promise<Drawing>} fetch
 */

const SIDE = 21;
const TWO_HEAPS = ["wythoff", "euclid"];

const HEAP = { noun: "heap", subject: "Who wins one heap of each size" };
/** @type {Record<string, { noun: string, subject: string, note?: string }>} What a plot's sizes measure. */
const MEASURES = {
  coins: { noun: "place", subject: "Who wins with one head at each place" },
  twenty_one: { noun: "distance", subject: "Who wins at each distance from the target" },
  circular_nim: {
    noun: "row",
    subject: "Who wins one row of each length",
    note: "These are rows, not circles. A whole circle is won if its first move can leave a lost row.",
  },
};

/**
 * @param {(x: number, y: number) => object} at The position of a square.
 * @param {string[]} names
 * @returns {Pattern}
 */
const gridOf = (at, names) => ({
  key: JSON.stringify(at(0, 0)),
  subject: "Who wins from each pair",
  sized: false,
  async fetch(_, signal) {
    const squares = range(SIDE).flatMap((x) => range(SIDE).map((y) => ({ x, y })));
    const answers = await api.solveEach(
      squares.map(({ x, y }) => at(x, y)),
      signal,
    );
    const cells = squares.map((square, index) => ({ ...square, outcome: answers[index]?.outcome }));
    return (width) => grid(cells, names, width);
  },
});

/**
 * @param {Valued | null} answer
 * @returns {Value}
 */
function valueOf(answer) {
  if (!answer) return "blank";
  if (answer.outcome === "D") return "drawn";
  return answer.grundy === null ? "won" : Number(answer.grundy);
}

/**
 * A sequence is refused whole if invented rules have a draw, or no answer, at one size. The sizes
 * are then solved one by one.
 * @param {Position} start
 * @param {string} query
 * @param {number} count
 * @param {AbortSignal} signal
 */
async function valuesOf(start, query, count, signal) {
  const invented = start.game === "custom";
  const sequence = await api.sequence(`${query}&count=${count}`, signal).catch((error) => {
    if (invented && error instanceof Problem && !error.passing && !isPastLimit(error)) return null;
    throw error;
  });
  if (sequence) {
    return {
      ...sequence,
      values: sequence.values.map((value) => value ?? /** @type {Value} */ ("won")),
    };
  }
  const answers = await api.solveEach(
    range(count).map((size) => ({ ...start, heaps: [size] })),
    signal,
  );
  return { period: null, preperiod: null, values: answers.map(valueOf) };
}

/**
 * @param {Game} game
 * @param {Position} start
 * @returns {Pattern | null}
 */
export function patternOf({ game, sequence_fields }, start) {
  if (TWO_HEAPS.includes(game)) {
    return gridOf(
      (x, y) => ({ ...start, heaps: [x, y] }),
      [numbered("heap", 0), numbered("heap", 1)],
    );
  }
  const [heap = 0] = game === "custom" ? /** @type {unknown[]} */ (start.heaps) : [];
  if (Array.isArray(heap) && heap.length === 2) {
    const names = String(start.state).match(/[\p{L}\w]+/gu) ?? [];
    const axes = names.length === 2 ? names : ["first number", "second number"];
    return gridOf((x, y) => ({ ...start, heaps: [[x, y]] }), axes);
  }
  if (!sequence_fields || !isCount(heap)) return null;
  const names = ["game", "play", ...sequence_fields].filter((name) => name in start);
  const key = String(new URLSearchParams(names.map((name) => [name, fieldText(start[name])])));
  const measure = MEASURES[start.coins ? "coins" : game] ?? HEAP;
  return {
    key,
    subject: measure.subject,
    sized: true,
    async fetch(count, signal) {
      const values = await valuesOf(start, key, Number(count), signal);
      return (width) => plot(values, measure, width);
    },
  };
}
