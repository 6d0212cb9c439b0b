// Errors and long waits.

import { byId } from "../dom.js";
import { focusBoard } from "./focus.js";

/** @import { Task } from "../task.js" */

/** Longer than the solver's pause over an ordinary move. */
const PATIENCE_MS = 1500;

/** @param {Task} task */
export function noticesView(task) {
  /** @type {number | undefined} */
  let ticker;

  byId("stop").addEventListener("click", () => task.stop());
  byId("dismiss").addEventListener("click", () => task.stop());
  byId("retry").addEventListener("click", () => task.failure?.retry?.());

  function startWaiting() {
    const began = Date.now();
    ticker = setInterval(() => {
      const waited = Date.now() - began;
      if (waited < PATIENCE_MS) return;
      if (byId("waiting").hidden) byId("announcer").textContent = "Still working it out.";
      byId("waiting").hidden = false;
      byId("waited").textContent = `${Math.floor(waited / 1000)} s`;
    }, 250);
  }

  return function show() {
    const focused = document.activeElement;
    if (task.busy && ticker === undefined) startWaiting();
    if (!task.busy) {
      clearInterval(ticker);
      ticker = undefined;
      byId("waiting").hidden = true;
    }
    byId("game").setAttribute("aria-busy", String(task.busy));
    byId("failure").hidden = !task.failure;
    byId("retry").hidden = !task.failure?.retry;
    const message = task.failure?.problem.message ?? "";
    if (byId("failure-text").textContent !== message) byId("failure-text").textContent = message;
    if (focused?.closest(".notice[hidden]")) focusBoard();
  };
}
