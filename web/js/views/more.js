// The fields of an invented game that are folded away under "More". Since they are out of sight,
// the fold names those that are in use, and new rules do not inherit a recipe's.

import { byId } from "../dom.js";
import { namesIn } from "../format.js";
import { recipeOf } from "../recipes.js";
import { inputsOf, setText } from "./inputs.js";

/** @import { Position } from "../types.js" */

/** @type {Record<string, string>} What a field holds for rules that start from nothing. */
const DEFAULTS = { state: "n", heaps: "20" };

/**
 * Whether rules are written in the names of a state, such as `x, y`, and not about a plain `n`.
 * @param {string} rules
 * @param {string} state
 */
function speaksOf(rules, state) {
  const [used, names] = [namesIn(rules), namesIn(state)];
  return names.every((name) => used.includes(name)) && names.includes("n") === used.includes("n");
}

/** @param {HTMLFormElement} form */
export function moreView(form) {
  const folded = () => inputsOf(byId("more"));
  /** @type {Map<string, string>} What the recipe put in each field that has not been typed in since. */
  let inherited = new Map();
  let recipeRules = "";
  /** Whether the rules have been typed over whole. A change to part of them keeps the rest. */
  let replaced = false;

  function summarise() {
    const typed = new FormData(form);
    const inUse = folded()
      .map(({ name }) => name)
      .filter((name) => !["", DEFAULTS[name]].includes(`${typed.get(name) ?? ""}`.trim()));
    byId("more-in-use").textContent = inUse.length > 0 ? `(${inUse.join(", ")})` : "";
  }

  /**
   * Clears the recipe's fields, but for a state that the rules still use, with heaps that fit it.
   * @param {string} rules
   */
  function disinherit(rules) {
    const state = inherited.get("state") ?? "n";
    const kept = state === "n" || speaksOf(rules, state) ? ["state", "heaps"] : [];
    for (const input of inputsOf(form)) {
      const text = inherited.get(input.name);
      const stays = kept.includes(input.name) || rules.includes(recipeRules);
      if (text !== undefined) setText(input, stays ? text : (DEFAULTS[input.name] ?? ""));
    }
  }

  form.addEventListener("beforeinput", ({ target: box }) => {
    if (!(box instanceof HTMLTextAreaElement) || box.name !== "rules") return;
    replaced ||= box.selectionEnd - box.selectionStart >= box.value.trim().length;
  });
  form.addEventListener("input", ({ target }) => {
    const changed = inputsOf(form).find((input) => input === target);
    inherited.delete(changed?.name ?? "");
    if (changed?.name === "rules" && replaced) disinherit(changed.value);
    summarise();
  });
  // A draft that is brought back is the player's own in every field.
  form.addEventListener("change", ({ target }) => {
    if (target === form) inherited.clear();
    summarise();
  });

  /**
   * Call it when the form has been refilled.
   * @param {Position} start
   */
  return function refilled(start) {
    byId("more").hidden = folded().length === 0;
    [recipeRules, replaced] = [recipeOf(start)?.rules ?? "", false];
    inherited = new Map(
      recipeRules ? /** @type {[string, string][]} */ ([...new FormData(form)]) : [],
    );
    summarise();
  };
}
