// The panel that shows, while it is open, who wins at each size: a plot for one number, a grid for two.

import { byId, fill, find, html } from "../dom.js";
import { isPastLimit } from "../problem.js";
import { Task } from "../task.js";
import { nearest } from "./focus.js";
import { patternOf } from "./patterns.js";

/** @import { Game, Position } from "../types.js" */
/** @import { Drawing, Pattern } from "./patterns.js" */

/** In pixels. A hidden panel has no width at all. */
const NARROWEST = 240;
/** Misère values often need a search, which reaches only small heaps. */
const FIRST_COUNT = { normal: "120", misere: "30" };

/**
 * The dot or square nearest to a tap, since a finger is wider than either.
 * @param {Element} figure
 * @param {MouseEvent} tap
 */
function markAt(figure, { clientX, clientY }) {
  const marks = [...figure.querySelectorAll("svg :has(> title)")];
  return nearest(marks, { x: clientX, y: clientY });
}

export function patternView() {
  const panel = find("pattern", HTMLDetailsElement);
  const count = find("plot-count", HTMLSelectElement);
  const figure = byId("plot");
  const readout = byId("plot-readout");
  const task = new Task(draw);
  /** @type {Pattern | null} */
  let pattern = null;
  /** @type {Drawing | undefined} */
  let drawing;
  let asked = "";

  function draw() {
    readout.textContent = "";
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
  count.addEventListener("change", refresh);
  figure.addEventListener("click", (tap) => {
    const mark = tap.target instanceof SVGElement && markAt(figure, tap);
    if (!mark) return;
    figure.querySelector(".tapped")?.classList.remove("tapped");
    mark.classList.add("tapped");
    readout.textContent = mark.textContent;
    readout.scrollIntoView({ block: "nearest" });
  });
  // A phone also reports a resize when its address bar slides away.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width && !task.failure) draw();
    width = innerWidth;
  });

  /**
   * @param {Game} game
   * @param {Position} start
   */
  return function show(game, start) {
    const next = patternOf(game, start);
    if (next?.key !== pattern?.key) count.value = FIRST_COUNT[start.play];
    pattern = next;
    // An invented game with no picture still has its proved rule.
    panel.hidden = !pattern && start.game !== "custom";
    byId("picture").hidden = !pattern;
    byId("pattern-subject").textContent = pattern?.subject ?? "Who wins at each size";
    byId("plot-sizes").hidden = !pattern?.sized;
    byId("pattern-ending").textContent = start.play === "misere" ? "loses" : "wins";
    refresh();
  };
}
