// The set-up form, built from the fields that the service lists for the game.

import { byId, fill, find, html } from "../dom.js";
import { titled } from "../format.js";

/** @import { Fields } from "../fields.js" */
/** @import { Field, Game, Position } from "../types.js" */

/**
 * @param {Field} field
 * @param {string} text
 */
function control({ name, list, description }, text) {
  const id = `field-${name}`;
  const attributes = {
    id,
    name,
    "aria-describedby": `${id}-help`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  const long = text.length > 32;
  const input = long ? html("textarea", { ...attributes, rows: 3 }) : html("input", attributes);
  // Drawings of rows go one to a line. Elsewhere, spaces let a long list wrap between its items.
  const stacked = long && /^[a-z.,]+$/i.test(text);
  input.value = text === "[]" ? "" : text.replaceAll(",", stacked ? "\n" : ", ");
  if (stacked) input.setAttribute("rows", String(Math.min(12, text.split(",").length)));
  const help = description
    .split("`")
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return html(
    "div",
    { class: long && "wide" },
    html("label", { for: id }, titled(name)),
    input,
    html("small", { id: `${id}-help` }, ...help, list && " Commas or spaces separate the items."),
  );
}

/** @param {(fields: Fields) => Promise<void>} load */
export function setupView(load) {
  const form = find("setup-form", HTMLFormElement);
  /** @type {Position | undefined} */
  let shown;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const before = shown;
    if (!before) return;
    /** @type {Fields} */
    const typed = [...new FormData(form)].map(([name, text]) => [name, String(text)]);
    await load([["game", before.game], ["play", before.play], ...typed]);
    if (shown !== before) byId("board").focus();
  });

  /**
   * @param {Game} game
   * @param {Position} start
   * @param {(position: Position) => Fields} fieldsOf
   */
  return function show(game, start, fieldsOf) {
    if (start === shown) return;
    shown = start;
    const texts = new Map(fieldsOf(start));
    // The fields in use come first.
    const controls = game.fields
      .toSorted((a, b) => Number(texts.has(b.name)) - Number(texts.has(a.name)))
      .map((field) => control(field, texts.get(field.name) ?? ""));
    fill(byId("setup-fields"), ...controls);
  };
}
