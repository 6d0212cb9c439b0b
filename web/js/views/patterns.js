// Which picture shows a game's pattern, and how its values are fetched: a plot for one count, and
// a grid for two, or for three with the third held still.

import * as api from "../api.js";
import { range } from "../dom.js";
import { fieldText } from "../fields.js";
import { grouped, isCount, namesIn, numbered } from "../format.js";
import { isPastLimit, Problem } from "../problem.js";
import { grid, largeGrid } from "./grid.js";
import { plot } from "./plot.js";

/** @import { Count, Game, Outcome, Position, Valued } from "../types.js" */
/** @import { Value } from "./plot.js" */
/** @typedef {(width: number) => Element[]} Drawing */

/**
 * @typedef {object} Pattern
 * @property {string} key Equal for patterns that look the same.
 * @property {string} subject
 * @property {Map<number, string>} sizes The numbers of sizes to choose from, each with its name.
 * @property {number} firstSize
 * @property {string} [third] The name of a third count, which a slider sets.
 * @property {(view: View, signal: AbortSignal) => Promise<Drawing>} fetch
 * @property {(view: View, signal: AbortSignal) => Promise<string>} [picture] As an SVG file.
 */

/** @typedef {{ size: number, third: number }} View */

/** A grid of this side has squares that can be tapped. A larger one is drawn by the service. */
const SIDE = 21;
const GRID_SIZES = new Map([SIDE, 50, 100, 250, 500].map((side) => [side, `${side} by ${side}`]));
const LARGEST_PLOT = 5000;
const PLOT_SIZES = new Map(
  [12, 30, 120, 500, LARGEST_PLOT].map((count) => [count, `0 to ${grouped(count - 1)}`]),
);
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
 * Whether the service will not answer the rules as a whole, though it may at some sizes.
 * @param {unknown} error
 */
const isRefusal = (error) => error instanceof Problem && !error.passing;

/**
 * Who wins each square of a small grid, if every square is won or lost. Listing a square costs far
 * more than counting it, so the won ones, which are most, are only counted.
 * @param {object} position With two ranges.
 * @param {{ x: number, y: number }[]} pairs
 * @param {AbortSignal} signal
 */
async function wonOrLost(position, pairs, signal) {
  const lost = await api.positions({ position, where: { outcome: "P" } }, pairs.length, signal);
  const won = await api.positions({ position, where: { outcome: "N" } }, 0, signal);
  if (lost.positions.length + Number(won.count) !== pairs.length) return null;
  const listed = new Set(lost.positions.map((it) => `${[it.position.heaps].flat(2).slice(0, 2)}`));
  return pairs.map(({ x, y }) => /** @type {Outcome} */ (listed.has(`${x},${y}`) ? "P" : "N"));
}

/**
 * The squares of a small grid. Where some are drawn or have no answer, each is solved on its own.
 * @param {(x: unknown, y: unknown) => object} square
 * @param {AbortSignal} signal
 */
async function cellsOf(square, signal) {
  const pairs = range(SIDE).flatMap((x) => range(SIDE).map((y) => ({ x, y })));
  const side = { min: 0, max: SIDE - 1 };
  const known = await wonOrLost(square(side, side), pairs, signal).catch((error) => {
    if (isRefusal(error)) return null;
    throw error;
  });
  const each = pairs.map(({ x, y }) => square(x, y));
  const outcomes = known ?? (await api.solveEach(each, signal)).map((answer) => answer?.outcome);
  return pairs.map((pair, index) => ({ ...pair, outcome: outcomes[index] }));
}

/**
 * @param {(counts: unknown[]) => Position} at The position that has these counts.
 * @param {string[]} names Of the two or three counts.
 * @returns {Pattern}
 */
function gridOf(at, names) {
  /** @type {(x: unknown, y: unknown, view: View) => object} */
  const square = (x, y, { third }) => at([x, y, third].slice(0, names.length));
  /** @type {NonNullable<Pattern["picture"]>} */
  const picture = (view, signal) => {
    const side = { min: 0, max: view.size - 1 };
    return api.picture({ position: square(side, side, view), where: { outcome: "P" } }, signal);
  };
  return {
    key: JSON.stringify(at(names)),
    subject: "Who wins from each pair",
    sizes: GRID_SIZES,
    firstSize: SIDE,
    third: names[2],
    picture,
    async fetch(view, signal) {
      if (view.size > SIDE) {
        const file = await picture(view, signal);
        return () => largeGrid(file, view.size);
      }
      const cells = await cellsOf((x, y) => square(x, y, view), signal);
      const held = names.length > 2 ? [view.third] : [];
      return (width) => grid(cells, { held, names, shared: at(names).shared }, width);
    },
  };
}

/**
 * A period may show only far beyond the plot, where the solver has found it for a heap on the table.
 * @param {Count} heap
 * @param {string} query
 * @param {AbortSignal} signal
 */
const periodAt = (heap, query, signal) =>
  api.sequence(`${query}&from=${heap}&count=1`, signal).then(
    ({ period, preperiod }) => ({ period, preperiod }),
    (error) => {
      // A heap may be solved where its value alone is refused.
      if (isRefusal(error)) return null;
      throw error;
    },
  );

/** @param {Position} start */
const largestHeap = ({ heaps = [] }) =>
  /** @type {Count[]} */ (heaps).reduce((a, b) => (BigInt(b) > BigInt(a) ? b : a), 0);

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
    if (invented && isRefusal(error) && !isPastLimit(error)) return null;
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
 * Misère values often need a search, which reaches only small heaps, and fewer coins still. An
 * invented game starts small too, so that the lost heaps can be read off for a guess.
 * @param {Position} start
 */
function firstPlotSize({ game, play, coins }) {
  if (play === "misere") return coins ? 12 : 30;
  return game === "custom" ? 30 : 120;
}

/**
 * @param {Game} game
 * @param {Position} start
 * @returns {Pattern | null}
 */
export function patternOf({ game, sequence_fields }, start) {
  const heaps = /** @type {unknown[]} */ (start.heaps ?? []);
  // Heaps that share numbers do not add up, so the values of one would say nothing of several.
  const areLinked = start.shared && [2, 3].includes(heaps.length) && heaps.every(isCount);
  if (TWO_HEAPS.includes(game) || areLinked) {
    const axes = heaps.map((_, at) => numbered("heap", at));
    return gridOf((heaps) => ({ ...start, heaps }), axes);
  }
  const [heap = 0] = game === "custom" ? heaps : [];
  if (Array.isArray(heap) && [2, 3].includes(heap.length)) {
    const names = namesIn(start.state);
    const axes = names.length === heap.length ? names : heap.map((_, at) => numbered("pile", at));
    return gridOf((counts) => ({ ...start, heaps: [counts] }), axes);
  }
  if (!sequence_fields || !isCount(heap)) return null;
  const names = ["game", "play", ...sequence_fields].filter((name) => name in start);
  const query = String(new URLSearchParams(names.map((name) => [name, fieldText(start[name])])));
  const measure = MEASURES[start.coins ? "coins" : game] ?? HEAP;
  const far =
    start.play === "normal" && Number(largestHeap(start)) > LARGEST_PLOT && largestHeap(start);
  return {
    key: `${query} ${far}`,
    subject: measure.subject,
    sizes: PLOT_SIZES,
    firstSize: firstPlotSize(start),
    async fetch({ size }, signal) {
      const sequence = await valuesOf(start, query, size, signal);
      const late = far && sequence.period === null && (await periodAt(far, query, signal));
      return (width) => plot({ ...sequence, ...late }, measure, width);
    },
  };
}
