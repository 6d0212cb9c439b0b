// Keeps the match in the address. A new match is a new entry in the browser's history.

import { writeLink } from "./link.js";

/** @import { Match } from "./match.js" */

export class Address {
  /** The link as last written. */
  #link = "";
  /** @type {string | null} The link of the last match with moves, unless it was played out. */
  #unfinished = null;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  get link() {
    return writeLink(this.match.saved);
  }

  /** @returns {string | null} The unfinished match that the one on the table replaced. */
  get left() {
    return history.state?.left ?? null;
  }

  /** Call it when a match has replaced another. */
  push() {
    if (this.link !== location.hash) history.pushState({ left: this.#unfinished }, "", this.link);
  }

  sync() {
    const { link, match } = this;
    if (match.turns.length === 0) this.#unfinished = this.left;
    else this.#unfinished = match.step.analysis.game_over ? null : link;
    // An address that is still opening, or may yet open, is left alone.
    const opening = link === this.#link && (match.task.busy || match.task.failure?.retry);
    if (!opening && link !== location.hash) history.replaceState(history.state, "", link);
    this.#link = link;
  }
}
