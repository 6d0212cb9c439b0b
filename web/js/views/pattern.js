// The panel that fetches a heap game's Grundy sequence while it is open.

import * as api from "../api.js";
import { byId, fill, find, html } from "../dom.js";
import { fieldText } from "../fields.js";
import { Task } from "../task.js";
import { plot } from "./plot.js";

/** @import { Game, Position, Sequence } from "../types.js" */

/** In pixels. A hidden panel has no width at all. */
const NARROWEST = 240;

export function patternView() {
  const panel = find("pattern", HTMLDetailsElement);
  const count = find("plot-count", HTMLSelectElement);
  const play = find("plot-play", HTMLSelectElement);
  const figure = byId("plot");
  const task = new Task(draw);
  /** @type {string[][] | undefined} */
  let rules;
  /** @type {Sequence | undefined} */
  let sequence;
  let asked = "";

  function draw() {
    const message = task.busy ? "Working out the values…" : task.failure?.message;
    if (message) fill(figure, html("p", { role: "status" }, message));
    else if (sequence) fill(figure, ...plot(sequence, Math.max(NARROWEST, figure.clientWidth)));
  }

  function refresh() {
    if (!panel.open || !rules) return;
    const query = String(
      new URLSearchParams([...rules, ["play", play.value], ["count", count.value]]),
    );
    if (query === asked) return;
    asked = query;
    void task.run(async (signal) => {
      sequence = await api.sequence(query, signal);
    });
  }

  panel.addEventListener("toggle", () => {
    // Opening the panel again tries a failed request again.
    if (task.failure) asked = "";
    refresh();
    draw();
  });
  panel.addEventListener("change", refresh);
  addEventListener("resize", draw);

  /**
   * @param {Game} game
   * @param {Position} position
   */
  return function show({ sequence_fields }, position) {
    const names = sequence_fields ? ["game", ...sequence_fields] : undefined;
    rules = names?.map((name) => [name, fieldText(position[name])]);
    panel.hidden = !rules;
    refresh();
  };
}
