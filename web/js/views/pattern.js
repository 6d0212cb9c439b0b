// The panel that fetches a heap game's Grundy sequence while it is open.

import * as api from "../api.js";
import { byId, fill, find, html } from "../dom.js";
import { fieldText } from "../fields.js";
import { isPastLimit } from "../problem.js";
import { Task } from "../task.js";
import { plot } from "./plot.js";

/** @import { Game, Position, Sequence } from "../types.js" */

/** In pixels. A hidden panel has no width at all. */
const NARROWEST = 240;
/** Misère values often need a search, which reaches only small heaps. */
const FIRST_COUNT = { normal: "120", misere: "30" };

export function patternView() {
  const panel = find("pattern", HTMLDetailsElement);
  const count = find("plot-count", HTMLSelectElement);
  const figure = byId("plot");
  const task = new Task(draw);
  /** The query for the table's rules and ending. */
  let rules = "";
  /** @type {Sequence | undefined} */
  let sequence;
  let asked = "";

  function draw() {
    const { failure } = task;
    if (task.busy) return fill(figure, html("p", { role: "status" }, "Working out the values…"));
    if (failure) {
      const { problem, retry } = failure;
      const text = isPastLimit(problem)
        ? "That is past the solver’s limits. Plot fewer sizes."
        : problem.message;
      const button = retry && html("button", { type: "button" }, "Try again");
      button?.addEventListener("click", () => retry?.());
      return fill(
        figure,
        html("div", { class: "actions" }, html("p", { role: "status" }, text), button),
      );
    }
    if (sequence) fill(figure, ...plot(sequence, Math.max(NARROWEST, figure.clientWidth)));
  }

  function refresh() {
    const query = `${rules}&count=${count.value}`;
    if (!panel.open || !rules || query === asked) return;
    asked = query;
    void task.run(async (signal) => {
      sequence = await api.sequence(query, signal);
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
  return function show({ sequence_fields }, start) {
    const names = sequence_fields ? ["game", "play", ...sequence_fields] : [];
    const pairs = names
      .filter((name) => name in start)
      .map((name) => [name, fieldText(start[name])]);
    const query = String(new URLSearchParams(pairs));
    if (query !== rules) count.value = FIRST_COUNT[start.play];
    rules = query;
    panel.hidden = !rules;
    byId("pattern-ending").textContent =
      `the last move ${start.play === "misere" ? "loses" : "wins"}`;
    refresh();
  };
}
