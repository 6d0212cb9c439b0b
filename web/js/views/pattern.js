// The panel that shows, while it is open, who wins at each size: a plot or a grid.

import { byId, fill, find, html } from "../dom.js";
import { sharedText } from "../format.js";
import { isPastLimit } from "../problem.js";
import { Task } from "../task.js";
import { nearest } from "./focus.js";
import { dataUrl } from "./grid.js";
import { patternOf } from "./patterns.js";

/** @import { Problem } from "../problem.js" */
/** @import { Game, Position } from "../types.js" */
/** @import { Drawing, Pattern } from "./patterns.js" */

/** In pixels. A hidden panel has no width at all. */
const NARROWEST = 240;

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
  const third = find("third-count", HTMLInputElement);
  const figure = byId("plot");
  const readout = byId("plot-readout");
  const task = new Task(draw);
  /** @type {Pattern | null} */
  let pattern = null;
  /** @type {Drawing | undefined} */
  let drawing;
  let asked = "";
  const saving = new Task(() => {
    readout.textContent = saving.busy
      ? "Drawing the picture…"
      : (saving.failure?.problem.message ?? "");
  });

  const view = () => ({ size: Number(count.value), third: Number(third.value) });

  /** @param {Problem} problem */
  function whyNoPicture(problem) {
    if (!isPastLimit(problem) && problem.code !== "deadline_exceeded") return problem.message;
    // The service's reason would speak of a position, which is not the one on the table.
    if (count.selectedIndex > 0) return "That is past the solver’s limits. Plot fewer sizes.";
    if (problem.passing) return problem.message;
    return "Even these sizes are past the solver’s limits, so there is no picture. You can still play.";
  }

  function draw() {
    readout.textContent = "";
    figure.setAttribute("aria-busy", String(task.busy));
    if (task.busy && !drawing)
      return fill(figure, html("p", { role: "status" }, "Working out the values…"));
    if (!task.failure)
      return fill(figure, ...(drawing?.(Math.max(NARROWEST, figure.clientWidth)) ?? []));
    const { problem, retry } = task.failure;
    const button = retry && html("button", { type: "button" }, "Try again");
    button?.addEventListener("click", () => retry?.());
    const text = html("p", { role: "status" }, whyNoPicture(problem));
    fill(figure, html("div", { class: "actions" }, text, button));
  }

  /** @param {boolean} [sliding] Whether the last picture stays until the next has come. */
  function refresh(sliding) {
    third.max = `${Number(count.value) - 1}`;
    byId("third-value").textContent = third.value;
    const [wanted, chosen] = [pattern, view()];
    const question = JSON.stringify([wanted?.key, chosen]);
    if (!panel.open || !wanted || question === asked) return;
    asked = question;
    if (!sliding) drawing = undefined;
    void task.run(async (signal) => {
      drawing = await wanted.fetch(chosen, signal);
    });
  }

  panel.addEventListener("toggle", () => {
    if (task.failure?.retry) asked = "";
    refresh();
    draw();
  });
  count.addEventListener("change", () => refresh());
  third.addEventListener("input", () => refresh(true));
  byId("save-picture").addEventListener("click", () =>
    saving.run(async (signal) => {
      const file = await pattern?.picture?.(view(), signal);
      if (file) html("a", { href: dataUrl(file), download: "lost-pairs.svg" }).click();
    }),
  );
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
    if (next && next.key !== pattern?.key) {
      fill(count, ...[...next.sizes].map(([value, name]) => html("option", { value }, name)));
      [count.value, third.value] = [`${next.firstSize}`, "0"];
    }
    pattern = next;
    // An invented game with no picture still has its proved rule.
    panel.hidden = !pattern && start.game !== "custom";
    byId("picture").hidden = !pattern;
    const given = pattern && start.shared ? ` with ${sharedText(start.shared)}` : "";
    byId("pattern-subject").textContent = (pattern?.subject ?? "Who wins at each size") + given;
    byId("save-picture").hidden = !pattern?.picture;
    byId("third").hidden = !pattern?.third;
    byId("third-name").textContent = pattern?.third ?? "";
    byId("pattern-ending").textContent = start.play === "misere" ? "loses" : "wins";
    refresh();
  };
}
