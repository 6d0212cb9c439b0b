// Keeps the match in the address. A new match is a new entry in the browser's history, and a match
// writes to no entry but its own.

import { writeLink } from "./link.js";

/** @import { Match } from "./match.js" */

export class Address {
  /** The number of the entry that the browser is on. Entries are numbered in their state. */
  #here = 0;
  /** @type {number | null} The number of the entry of the match on the table. */
  #own = null;
  #returning = false;
  /** @type {string | null} The link of the last match with moves, unless it was played out. */
  #unfinished = null;
  /** @type {string | null} The unfinished match that the one on the table replaced. */
  left = null;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  get link() {
    return writeLink(this.match.saved);
  }

  /** Call it when the browser has come to an entry. It says whether there is a link to open. */
  arrive() {
    if (history.state?.number === undefined) {
      history.replaceState(
        { left: this.#unfinished, ...history.state, number: this.#here + 1 },
        "",
      );
      // A new entry drops all that lay ahead.
      if (Number(this.#own) > this.#here) this.#own = null;
    }
    this.#here = history.state.number;
    const returned = this.#returning && this.#here === this.#own;
    this.#returning = false;
    return !returned;
  }

  /** Gives a function that takes the browser to the entry that it is on now. */
  bookmark() {
    const entry = this.#here;
    return () => history.go(entry - this.#here);
  }

  /** Call it when the match on the table has been opened from the address. */
  adopt() {
    this.#own = this.#here;
    this.left = history.state.left ?? null;
  }

  /** Call it when a match has replaced another. */
  push() {
    if (this.link !== location.hash) {
      history.pushState({ left: this.#unfinished, number: ++this.#here }, "", this.link);
    }
    this.adopt();
  }

  sync() {
    const { link, match } = this;
    if (!match.begun) this.#unfinished = this.left;
    else this.#unfinished = match.step.analysis.game_over ? null : link;
    if (this.#here === this.#own) {
      if (link !== location.hash) history.replaceState(history.state, "", link);
    } else if (!match.task.busy && !this.#returning) {
      // The other entry failed or was given up, so the browser goes back to this match.
      if (this.#own === null) return this.push();
      this.#returning = true;
      history.go(this.#own - this.#here);
    }
  }
}
