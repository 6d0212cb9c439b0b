// Keeps what was typed in the set-up form, so that it can be had back once the form is refilled.

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";
import { inputsOf, setText } from "./inputs.js";

const MOST_DRAFTS = 10;

/** @param {HTMLFormElement} form */
export function draftsView(form) {
  const button = byId("bring-back");
  let key = "";
  /** @type {string | null} The draft that is being edited. Any other is left as it is. */
  let editing = null;

  const typed = () => JSON.stringify([...new FormData(form)]);
  /** @returns {string[]} The newest first. */
  const drafts = () => recall(key, []);

  function show() {
    const now = typed();
    button.hidden = drafts().every((draft) => draft === now);
  }

  function save() {
    const now = typed();
    const others = drafts().filter((draft) => draft !== editing && draft !== now);
    remember(key, [now, ...others].slice(0, MOST_DRAFTS));
    editing = now;
    show();
  }

  form.addEventListener("input", save);
  // Each press goes one draft further back.
  button.addEventListener("click", () => {
    const all = drafts();
    editing = all[(all.indexOf(typed()) + 1) % all.length] ?? "[]";
    const texts = new Map(JSON.parse(editing));
    for (const input of inputsOf(form)) setText(input, texts.get(input.name) ?? "");
    form.dispatchEvent(new Event("change"));
    show();
    if (button.hidden) /** @type {HTMLElement | undefined} */ (form.elements[0])?.focus();
  });

  /**
   * Call it when the form has been refilled.
   * @param {string} game
   * @param {boolean} played Whether it now holds what was typed, as the service writes that.
   */
  return function refilled(game, played) {
    key = `typed.${game}`;
    if (played && editing) return save();
    editing = null;
    show();
  };
}
