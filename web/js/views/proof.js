// An invented game's proved rule, and the box that tests a guess at it.

import * as api from "../api.js";
import { byId, fill, find, html } from "../dom.js";
import { grouped } from "../format.js";
import { recall, remember } from "../storage.js";
import { Task } from "../task.js";
import { writeGroups } from "../typing.js";
import { clearFault, showFault } from "./fault.js";

/** @import { Child } from "../dom.js" */
/** @import { Problem } from "../problem.js" */
/** @import { Heap, Position, Strategy } from "../types.js" */

/**
 * A request whose progress and answer are shown in one element.
 * @param {HTMLElement} output
 * @param {(problem: Problem) => Child[]} refused
 */
function question(output, refused) {
  /** @type {Child[]} */
  let answer = [];
  const task = new Task(() => {
    const { problem, retry } = task.failure ?? {};
    output.setAttribute("aria-busy", String(task.busy));
    if (task.busy) return fill(output, html("p", {}, "Looking for a proof…"));
    if (!problem) return fill(output, ...answer);
    if (!retry) return fill(output, ...refused(problem));
    const button = html("button", { type: "button" }, "Try again");
    button.addEventListener("click", retry);
    fill(output, html("p", {}, problem.message), button);
  });
  return {
    /** @param {(signal: AbortSignal) => Promise<Child[]>} work */
    ask: (work) => void task.run(async (signal) => void (answer = await work(signal))),
    drop() {
      answer = [];
      task.stop();
    },
  };
}

/** @param {Strategy} strategy */
const ruleInWords = ({ summary, value }) => [
  html("p", { class: "verdict" }, summary),
  value?.formula &&
    html("p", {}, "A heap’s Grundy value is ", html("code", {}, value.formula), "."),
  html("p", { class: "quiet" }, "This is proved for every size."),
];

/**
 * A guess to start from, in the names that the rules use.
 * @param {Position} start
 */
function exampleGuess({ state, heaps }) {
  const names = String(state).match(/[\p{L}\w]+/gu) ?? [];
  if (names.length > 1) return `${names[0]} == ${names[1]}`;
  return Array.isArray(Object(heaps)[0]) ? `xor(${names[0]}) == 0` : `${names[0]} % 3 == 0`;
}

/** @param {(heap: Heap) => Promise<void>} playFrom */
export function proofView(playFrom) {
  const panel = find("pattern", HTMLDetailsElement);
  const form = find("guess-form", HTMLFormElement);
  const guess = find("guess", HTMLInputElement);
  const rule = question(byId("proved-rule"), ({ message }) => [
    html("p", { class: "verdict" }, "No rule is proved for this game."),
    html("p", { class: "quiet" }, message),
  ]);
  const verdict = question(byId("guess-verdict"), (problem) => {
    if (problem.pointer !== "/claim") {
      return [html("p", {}, `The guess is neither proved nor refuted. ${problem.message}`)];
    }
    showFault(form, problem);
    return [];
  });
  /** @type {Position | null} */
  let position = null;
  let [asked, game] = ["", ""];

  /** @param {Heap} heap */
  function offerToPlay(heap) {
    const name = Array.isArray(heap) ? writeGroups([heap]) : grouped(heap);
    const button = html("button", { type: "button" }, `Play from ${name}`);
    button.addEventListener("click", async () => {
      await playFrom(heap);
      byId("board").focus({ preventScroll: true });
      byId("table").scrollIntoView({ block: "nearest" });
    });
    return button;
  }

  function refresh() {
    const wanted = position;
    if (!wanted || !panel.open || JSON.stringify(wanted) === asked) return;
    asked = JSON.stringify(wanted);
    rule.ask(async (signal) => ruleInWords(await api.strategy({ position: wanted }, signal)));
  }

  panel.addEventListener("toggle", refresh);
  guess.value = recall("guess", "");
  guess.addEventListener("input", () => {
    remember("guess", guess.value);
    verdict.drop();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearFault(form);
    const [wanted, text] = [position, guess.value.trim()];
    if (!wanted || !text) return guess.focus();
    verdict.ask(async (signal) => {
      const { claim } = await api.strategy({ position: wanted, claim: text }, signal);
      const heap = claim?.counterexample ?? null;
      return [html("p", { class: "verdict" }, claim?.summary), heap !== null && offerToPlay(heap)];
    });
  });

  /** @param {Position} start */
  return function show(start) {
    position = start.game === "custom" ? start : null;
    byId("proof").hidden = !position;
    // A verdict holds for all heaps of one shape, so it stays while its counterexample is played.
    const next = position
      ? JSON.stringify({ ...start, heaps: [Object(start.heaps)[0]].flat().length })
      : "";
    if (next !== game) {
      [asked, game] = ["", next];
      rule.drop();
      verdict.drop();
      clearFault(form);
      if (position) guess.placeholder = exampleGuess(position);
    }
    refresh();
  };
}
