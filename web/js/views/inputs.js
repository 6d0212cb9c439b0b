// The controls of the set-up form, each of which holds one field as text.

import { html } from "../dom.js";
import { editorFor } from "../editors/index.js";
import { titled } from "../format.js";

/** @import { Field, Game, Position } from "../types.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Input */

/** @param {Element} parent */
export const inputsOf = (parent) => /** @type {Input[]} */ ([...parent.querySelectorAll("[name]")]);

/**
 * @param {Input} input
 * @param {string} text A checkbox is ticked by "true".
 */
export function setText(input, text) {
  if (input instanceof HTMLInputElement && input.type === "checkbox")
    input.checked = text === "true";
  else input.value = text;
}

/**
 * A field's input, with its label and its help.
 * @param {Game} game
 * @param {Field} field
 * @param {Position} position
 */
export function control(game, field, position) {
  const value = position[field.name];
  const { write, help, lines, checkbox } = editorFor(game, field);
  const text = value === undefined ? "" : write(value, position);
  const id = `field-${field.name}`;
  const attributes = {
    id,
    name: field.name,
    "aria-describedby": `${id}-help`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...(checkbox && { type: "checkbox", value: "true" }),
  };
  const long = lines || text.length > 32;
  const rows = Math.min(12, Math.max(field.name === "rules" ? 4 : 2, text.split("\n").length));
  const input = long ? html("textarea", { ...attributes, rows }) : html("input", attributes);
  setText(input, text);
  const advice = help ?? field.description + (field.list ? " Put spaces between the items." : "");
  const words = advice.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return html(
    "div",
    { class: checkbox ? "tick" : long && "wide" },
    html("label", { for: id }, titled(field.name)),
    input,
    html("small", { id: `${id}-help` }, ...words),
  );
}
