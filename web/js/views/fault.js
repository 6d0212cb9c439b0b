// Shows in the set-up form why it was refused, under the field at fault.

import { byId, fill, html } from "../dom.js";

/** @import { Problem } from "../problem.js" */

const fault = byId("setup-fault");

/** @param {HTMLFormElement} form */
export function clearFault(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
  fill(fault);
  byId("setup-fields").after(fault);
}

/**
 * @param {HTMLFormElement} form
 * @param {Problem} problem
 */
export function showFault(form, { message, pointer }) {
  const input = form.elements.namedItem(pointer?.split("/")[1] ?? "");
  if (input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", fault.id);
    input.after(fault);
    input.focus();
  }
  fill(fault, html("p", {}, message));
}
