// The panel that shows, while it is open, who wins at each size: a plot for one number, a grid for two.

import * as api from "../api.js";
import { byId, fill, find, html } from "../dom.js";
import { fieldText } from "../fields.js";
import { isCount, numbered } from "../format.js";
import { isPastLimit } from "../problem.js";
import { Task } from "../task.js";
import { grid } from "./grid.js";
import { plot } from "./plot.js";

/** @import { Game, Position } from "../types.js" */
/** @typedef {(width: number) => Element[]} Drawing */

/**
 * @typedef {object} Pattern
 * @property {string} key Equal for patterns that look the same.
 * @property {boolean} sized Whether the number of sizes can be chosen.
 * @property {(count: string, signal: AbortSignal) => Promise<Drawing>} fetch
 */

/** In pixels. A hidden panel has no width at all. */
const NARROWEST = 240;
/** Misère values often need a search, which reaches only small heaps. */
const FIRST_COUNT = { normal: "120", misere: "30" };
const SIDE = { min: 0, max: 20 };
const TWO_HEAPS = ["wythoff", "euclid"];

/**
 * @param {object} position A template with two ranges.
 * @param {string[]} names
 * @returns {Pattern}
 */
const gridOf = (position, names) => ({
  key: JSON.stringify(position),
  sized: false,
  async fetch(_, signal) {
    const { positions } = await api.positions({ position }, (SIDE.max + 1) ** 2, signal);
    return (width) => grid(positions, names, width);
  },
});

/**
 * @param {Game} game
 * @param {Position} start
 * @returns {Pattern | null}
 */
function patternOf({ game, sequence_fields }, start) {
  if (TWO_HEAPS.includes(game)) {
    return gridOf({ ...start, heaps: [SIDE, SIDE] }, [numbered("heap", 0), numbered("heap", 1)]);
  }
  const [heap = 0] = game === "custom" ? /** @type {unknown[]} */ (start.heaps) : [];
  if (Array.isArray(heap) && heap.length === 2) {
    const names = String(start.state).match(/\w+/g) ?? [];
    const axes = names.length === 2 ? names : ["first number", "second number"];
    return gridOf({ ...start, heaps: [[SIDE, SIDE]] }, axes);
  }
  if (!sequence_fields || !isCount(heap)) return null;
  const names = ["game", "play", ...sequence_fields].filter((name) => name in start);
  const key = String(new URLSearchParams(names.map((name) => [name, fieldText(start[name])])));
  return {
    key,
    sized: true,
    async fetch(count, signal) {
      const sequence = await api.sequence(`${key}&count=${count}`, signal);
      return (width) => plot(sequence, width);
    },
  };
}

export function patternView() {
  const panel = find("pattern", HTMLDetailsElement);
  const count = find("plot-count", HTMLSelectElement);
  const figure = byId("plot");
  const task = new Task(draw);
  /** @type {Pattern | null} */
  let pattern = null;
  /** @type {Drawing | undefined} */
  let drawing;
  let asked = "";

  function draw() {
    if (task.busy) return fill(figure, html("p", { role: "status" }, "Working out the values…"));
    if (!task.failure)
      return fill(figure, ...(drawing?.(Math.max(NARROWEST, figure.clientWidth)) ?? []));
    const { problem, retry } = task.failure;
    const tooMany = isPastLimit(problem) && pattern?.sized && count.selectedIndex > 0;
    const text = tooMany ? "That is past the solver’s limits. Plot fewer sizes." : problem.message;
    const button = retry && html("button", { type: "button" }, "Try again");
    button?.addEventListener("click", () => retry?.());
    fill(figure, html("div", { class: "actions" }, html("p", { role: "status" }, text), button));
  }

  function refresh() {
    const wanted = pattern;
    if (!panel.open || !wanted || wanted.key + count.value === asked) return;
    asked = wanted.key + count.value;
    void task.run(async (signal) => {
      drawing = await wanted.fetch(count.value, signal);
    });
  }

  panel.addEventListener("toggle", () => {
    if (task.failure?.retry) asked = "";
    refresh();
    draw();
  });
  panel.addEventListener("change", refresh);
  addEventListener("resize", () => task.failure ?? draw());

  /**
   * @param {Game} game
   * @param {Position} start
   */
  return function show(game, start) {
    const next = patternOf(game, start);
    if (next?.key !== pattern?.key) count.value = FIRST_COUNT[start.play];
    pattern = next;
    panel.hidden = !pattern;
    byId("plot-sizes").hidden = !pattern?.sized;
    byId("pattern-ending").textContent = start.play === "misere" ? "loses" : "wins";
    refresh();
  };
}
