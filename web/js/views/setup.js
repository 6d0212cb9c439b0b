// The set-up form, built from the fields that the service lists for the game.

import { pictured } from "../boards/index.js";
import { byId, fill, find, html } from "../dom.js";
import { editorFor, readField } from "../editors/index.js";
import { titled } from "../format.js";
import { Problem } from "../problem.js";
import { clearFault, showFault } from "./fault.js";

/** @import { Fields } from "../fields.js" */
/** @import { Match } from "../match.js" */
/** @import { Field, Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {Field} field
 * @param {unknown} value
 */
function control(game, field, value) {
  const { write, help, lines } = editorFor(game, field);
  const text = value === undefined ? "" : write(value);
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

  /**
   * @param {Game} game
   * @param {Game[]} games
   */
  async function submit(game, games) {
    const typed = new FormData(form);
    /** @type {Fields} */
    const fields = game.fields.map((field) => [
      field.name,
      readField(game, field, String(typed.get(field.name) ?? ""), games),
    ]);
    const before = match.start;
    await begin([["game", game.game], ["play", before.play], ...fields]);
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
    submit(shown.game, shown.games).catch((error) => {
      if (!(error instanceof Problem)) throw error;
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
      .map((field) => control(game, field, position[field.name]));
    fill(byId("setup-fields"), ...controls);
  };
}
