// "Copy link" and "Copy as curl".

import { SERVICE } from "../api.js";
import { byId } from "../dom.js";

/** @import { Position } from "../types.js" */

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * The Clipboard API is missing over plain HTTP, where the older command still works.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

/** @param {() => string} link The fragment for the match on the table. */
export function shareView(link) {
  /**
   * @param {string} id
   * @param {string} noun
   * @param {() => string} text
   */
  const offerCopy = (id, noun, text) =>
    byId(id).addEventListener("click", async () => {
      const copied = await copy(text());
      byId("copied").textContent = copied ? `${noun} copied.` : "The browser would not copy it.";
    });
  offerCopy("copy-link", "Link", () => new URL(link(), location.href).href);
  offerCopy("copy-curl", "Command", () => byId("curl").textContent);

  /** @param {Position} position */
  return function show(position) {
    const url = new URL("v1/solve", SERVICE).href;
    const body = JSON.stringify(position);
    byId("curl").textContent = `curl ${shellQuoted(url)} -d ${shellQuoted(body)}`;
    byId("copied").textContent = "";
  };
}
