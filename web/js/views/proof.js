// An invented game's proved rule, and the box that tests a guess at it.

import * as api from "../api.js";
import { byId, fill, find, html } from "../dom.js";
import { both, counted, heapText, namesIn, sharedText, withSeparators } from "../format.js";
import { aboutGuess } from "../problem.js";
import { recall, remember } from "../storage.js";
import { Task } from "../task.js";
import { readCode } from "../typing.js";
import { clearFault, showFault } from "./fault.js";
import { revealTable } from "./focus.js";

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

/**
 * @param {string} title
 * @param {boolean} open
 * @param {Child[]} children
 */
const fold = (title, open, ...children) =>
  html("details", { class: "fold", open: open && "" }, html("summary", {}, title), ...children);

/**
 * A proof covers only heaps of one length, which a state such as `h` leaves open. With shared
 * numbers, it covers only one number of heaps.
 * @param {Strategy} strategy
 * @param {Position} position
 */
function extent({ state, counts }, { heaps, shared }) {
  if (!shared && !state.includes("*") && namesIn(state).length === counts) {
    return "This is proved for every size.";
  }
  const scope = shared ? counted(Object(heaps).length, "heap") : counted(counts, "pile");
  return `With ${scope}, this is proved for every size.`;
}

/**
 * The fields of the position at a counterexample. With shared numbers, that is one list: the counts
 * of all the heaps, then the numbers that `state` names after them.
 * @param {Heap} found
 * @param {Strategy} strategy
 * @param {Position} position
 * @returns {{ heaps: Heap[], shared?: object }}
 */
function fieldsAt(found, { state }, { heaps, shared }) {
  if (!shared) return { heaps: [found] };
  const counts = [found].flat();
  const next = () => counts.shift() ?? 0;
  return {
    heaps: /** @type {Heap[]} */ (heaps).map((it) => (Array.isArray(it) ? it.map(next) : next())),
    shared: Object.fromEntries(
      namesIn(state)
        .slice(1)
        .map((name) => [name, next()]),
    ),
  };
}

/**
 * What a proof depends on: the rules, the ending and the shape of a heap, but no sizes.
 * @param {Position} start
 */
function gameOf(start) {
  const shapes = /** @type {Heap[]} */ (start.heaps).map((heap) => [heap].flat().length);
  const shared = Object.keys(start.shared ?? {});
  return JSON.stringify({ ...start, shared, heaps: start.shared ? shapes : (shapes[0] ?? 1) });
}

/**
 * The rule is folded away, so that a student can guess first. A guess that is proved replaces it.
 * @param {Strategy} strategy
 * @param {Position} position
 * @param {string} [guess]
 */
function ruleInWords(strategy, position, guess) {
  const { summary, value, play } = strategy;
  const subject = position.shared ? "position" : "heap";
  const valueName = play === "misere" ? "misère value" : "Grundy value";
  const code = (/** @type {string} */ text) => html("code", {}, text);
  // A guess that names the Grundy value is a statement about every heap.
  const opening = /\bgrundy\b/.test(guess ?? "")
    ? `For every ${subject}, `
    : "The player to move loses exactly when ";
  return fold(
    "Show the rule",
    guess !== undefined,
    html("p", { class: "verdict" }, ...(guess ? [opening, code(guess), "."] : [summary])),
    value?.formula && html("p", {}, `A ${subject}’s ${valueName} is `, code(value.formula), "."),
    html("p", { class: "quiet" }, extent(strategy, position)),
  );
}

/** @param {Problem} problem */
function noRule({ message, whyNoProof = message }) {
  const exact = byId("picture").hidden ? "Each answer on the table" : "Each plotted heap";
  return [
    html("p", {}, `${exact} is exact, but the solver knows no rule for all sizes.`),
    fold("Why?", false, html("p", { class: "quiet" }, whyNoProof)),
  ];
}

/**
 * A guess to start from, in the names that the rules use.
 * @param {Position} start
 */
function exampleGuess({ state, heaps, shared }) {
  if (shared) return "heaps[0] % 3 == 0";
  const names = namesIn(state);
  if (names.length > 1) return `${names[0]} == ${names[1]}`;
  return Array.isArray(Object(heaps)[0]) ? `xor(${names[0]}) == 0` : `${names[0]} % 3 == 0`;
}

/** @param {(fields: object) => Promise<void>} playFrom */
export function proofView(playFrom) {
  const panel = find("pattern", HTMLDetailsElement);
  const form = find("guess-form", HTMLFormElement);
  const guess = find("guess", HTMLInputElement);
  const rule = question(byId("proved-rule"), noRule);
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
  /** @type {string | undefined} The last guess at this game that was proved. */
  let proved;

  /** @param {ReturnType<typeof fieldsAt>} fields */
  function offerToPlay(fields) {
    const given = fields.shared ? ` with ${sharedText(fields.shared)}` : "";
    const name = `Play from ${both.format(fields.heaps.map(heapText))}${given}`;
    const button = html("button", { type: "button" }, name);
    button.addEventListener("click", async () => {
      await playFrom(fields);
      byId("board").focus({ preventScroll: true });
      revealTable();
    });
    return button;
  }

  function refresh() {
    const wanted = position;
    if (!wanted || !panel.open || JSON.stringify(wanted) === asked) return;
    asked = JSON.stringify(wanted);
    rule.ask(async (signal) => [
      ruleInWords(await api.strategy({ position: wanted }, signal), wanted, proved),
    ]);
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
      const strategy = await api.strategy({ position: wanted, claim: readCode(text) }, signal);
      const { holds, summary = "", counterexample: heap = null } = strategy.claim ?? {};
      if (holds) {
        proved = text;
        rule.ask(async () => [ruleInWords(strategy, wanted, proved)]);
      }
      const sentence = html("p", { class: "verdict" }, withSeparators(aboutGuess(summary)));
      return [sentence, heap !== null && offerToPlay(fieldsAt(heap, strategy, wanted))];
    });
  });

  /** @param {Position} start */
  return function show(start) {
    position = start.game === "custom" ? start : null;
    byId("proof").hidden = !position;
    // A verdict holds for all heaps of one shape, so it stays while its counterexample is played.
    const next = position ? gameOf(position) : "";
    if (next !== game) {
      [asked, game, proved] = ["", next, undefined];
      rule.drop();
      verdict.drop();
      clearFault(form);
      if (position) guess.placeholder = exampleGuess(position);
    }
    refresh();
  };
}
