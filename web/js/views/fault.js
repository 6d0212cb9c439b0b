// Shows in a form why it was refused, under the field at fault.

import { html } from "../dom.js";

/** @import { Problem } from "../problem.js" */

/** @param {HTMLFormElement} form */
export function clearFault(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
  const fault = form.querySelector(".fault");
  fault?.replaceChildren();
  if (fault) form.querySelector(":scope > button")?.before(fault);
}

/**
 * Selects the word at fault, and gives its line with that word marked.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {number} line From 1, in the text as it was sent: without leading space.
 * @param {number} column From 1, in characters.
 */
function markMistake(input, line, column) {
  const lines = input.value.trimStart().split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const rest = characters.slice(column - 1).join("");
  const word = rest.match(/^(\w+|.)/u)?.[0] ?? "";
  const start = input.value.length - [rest, ...lines.slice(line)].join("\n").length;
  input.setSelectionRange(start, start + word.length);
  return html("pre", {}, before, html("mark", {}, word || " "), rest.slice(word.length));
}

/**
 * @param {HTMLFormElement} form
 * @param {Problem} problem
 */
export function showFault(form, { message, pointer, line, column }) {
  const fault = form.querySelector(".fault");
  if (!fault) return;
  const [, name = "", ...within] = pointer?.split("/") ?? [];
  const input = form.elements.namedItem(name);
  if (input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", fault.id);
    input.after(fault);
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    // Deeper down, the line and column are those of a text within the field.
    if (line && column && within.length === 0) fault.append(markMistake(input, line, column));
  }
  fault.append(html("p", {}, message));
}
