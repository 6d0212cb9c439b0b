// The set-up form, built from the fields that the service lists for the game.

import { pictured } from "../boards/index.js";
import { byId, fill, find, html } from "../dom.js";
import { editorFor, readFields } from "../editors/index.js";
import { titled } from "../format.js";
import { Problem } from "../problem.js";
import { draftsView } from "./drafts.js";
import { clearFault, showFault } from "./fault.js";

/** @import { Fields } from "../fields.js" */
/** @import { Match } from "../match.js" */
/** @import { Field, Game, Position } from "../types.js" */

/**
 * @param {Game} game
 * @param {Field} field
 * @param {Position} position
 */
function control(game, field, position) {
  const value = position[field.name];
  const { write, help, lines } = editorFor(game, field);
  const text = value === undefined ? "" : write(value, position);
  const id = `field-${field.name}`;
  const attributes = {
    id,
    name: field.name,
    "aria-describedby": `${id}-help`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  const long = lines || text.length > 32;
  const rows = Math.min(12, Math.max(field.name === "rules" ? 4 : 2, text.split("\n").length));
  const input = long ? html("textarea", { ...attributes, rows }) : html("input", attributes);
  input.value = text;
  const advice = help ?? field.description + (field.list ? " Put spaces between the items." : "");
  const words = advice.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return html(
    "div",
    { class: long && "wide" },
    html("label", { for: id }, titled(field.name)),
    input,
    html("small", { id: `${id}-help` }, ...words),
  );
}

/**
 * @param {Match} match
 * @param {(start: Fields) => Promise<void>} begin
 */
export function setupView(match, begin) {
  const form = find("setup-form", HTMLFormElement);
  /** @type {{ game: Game, games: Game[], key: string } | undefined} */
  let shown;
  let sending = false;
  const refilled = draftsView(form);

  /**
   * @param {Game} game
   * @param {Game[]} games
   */
  async function submit(game, games) {
    const typed = /** @type {Fields} */ ([...new FormData(form)]);
    const before = match.start;
    const fields = readFields(game, typed, games);
    sending = true;
    await begin([...fields, ["play", before.play]]);
    sending = false;
    const { failure } = match.task;
    if (match.start !== before) byId("board").focus();
    else if (failure && !failure.retry) {
      // The refusal is shown in the form, not in a notice.
      match.task.stop();
      throw failure.problem;
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearFault(form);
    if (!shown) return;
    const { game, games } = shown;
    submit(game, games).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      const [, name, index] = error.pointer?.split("/") ?? [];
      const field = game.fields.find((field) => field.name === name);
      const text = String(new FormData(form).get(name ?? ""));
      const place = field && index && editorFor(game, field).place?.(text, Number(index), games);
      if (place) error.message = `${place}: ${error.message}`;
      showFault(form, error);
    });
  });

  /** @type {unknown} */
  let start;
  /**
   * @param {Game} game
   * @param {Game[]} games
   */
  return function show(game, games) {
    if (match.start === start) return;
    start = match.start;
    const position = pictured(match.start);
    // A restart or a change of ending leaves the typing alone.
    const key = JSON.stringify(position, (name, value) => (name === "play" ? undefined : value));
    if (key === shown?.key) return;
    shown = { game, games, key };
    clearFault(form);
    // The fields in use come first, and rules before all.
    /** @param {Field} field */
    const rank = ({ name }) => Number(name in position) + Number(name === "rules");
    const controls = game.fields
      .filter(({ name }) => name !== "recipe")
      .toSorted((a, b) => rank(b) - rank(a))
      .map((field) => control(game, field, position));
    fill(byId("setup-fields"), ...controls);
    refilled(game.game, sending);
  };
}
