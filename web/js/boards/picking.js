// For boards where a move is made by picking pieces, then confirming.

import { html } from "../dom.js";
import { hintFor } from "./pieces.js";

/** @import { Child } from "../dom.js" */
/** @import { Entry } from "../types.js" */
/** @import { AnyScene } from "./pieces.js" */

/**
 * @typedef {object} Option A move, and the pieces that are picked for it.
 * @property {Entry} entry
 * @property {string[]} spots
 * @property {string} label What the button that confirms it says.
 * @property {boolean} [mirrored]
 */

/** @param {Option} option */
const keyOf = ({ spots }) => spots.toSorted().join();

/**
 * Keeps the picks to those of some legal move, and fills in the rest of the move where that is plain.
 * @param {AnyScene} scene
 * @param {Option[]} unsorted
 * @param {object} ways
 * @param {string} ways.prompt What the button says until the picks make a move.
 * @param {(id: string, held: string[]) => string} ways.refusal Why a piece cannot join those held.
 * @param {(id: string) => string[]} [ways.covered] The pieces that picking one marks.
 * @param {(id: string, other: string) => boolean} [ways.replaces] Whether a pick undoes another.
 */
export function picking(scene, unsorted, { prompt, refusal, covered = (id) => [id], replaces }) {
  const { draft } = scene;
  const options = unsorted.toSorted((a, b) => a.spots.length - b.spots.length);
  /** @type {Map<string, HTMLElement>} */
  const pieces = new Map();
  const confirm = html("button", { type: "button", class: "primary confirm" });
  const clear = html("button", { type: "button", class: "on-felt" }, "Put back");

  /** @param {string[]} picks */
  const optionsWith = (picks) =>
    options.filter(({ spots }) => picks.every((id) => spots.includes(id)));

  /**
   * The smallest move with these picks, unless another is as small.
   * @param {string[]} picks
   */
  function moveOf(picks) {
    const [first, ...others] = picks.length > 0 ? optionsWith(picks) : [];
    const size = first?.spots.length;
    const tied =
      first && others.some((it) => it.spots.length === size && keyOf(it) !== keyOf(first));
    return tied ? undefined : first;
  }

  const held = () => moveOf(draft.picks)?.spots ?? draft.picks;

  function mark() {
    const move = moveOf(draft.picks);
    const pressed = held().flatMap(covered);
    const unfinished = !move && draft.picks.length > 0;
    const next = new Set(unfinished ? optionsWith(draft.picks).flatMap(({ spots }) => spots) : []);
    for (const [id, piece] of pieces) {
      piece.setAttribute("aria-pressed", String(pressed.includes(id)));
      piece.classList.toggle("next", next.has(id) && !pressed.includes(id));
    }
    confirm.setAttribute("aria-disabled", String(!move));
    clear.setAttribute("aria-disabled", String(draft.picks.length === 0));
    confirm.textContent = move?.label ?? prompt;
    if (scene.hints && move?.entry.wins) confirm.append(" (wins)");
    if (scene.hints && move?.entry.draws) confirm.append(" (draws)");
    return unfinished;
  }

  /** @param {string[]} picks */
  function pick(picks) {
    draft.picks = picks;
    scene.say(mark() ? "That is not a whole move yet. Pick one with a ring round it too." : "");
  }

  /** @param {string} id */
  function toggle(id) {
    if (!held().includes(id)) {
      const picks = [...draft.picks.filter((other) => !replaces?.(id, other)), id];
      return optionsWith(picks).length > 0 ? pick(picks) : scene.say(refusal(id, held()));
    }
    if (draft.picks.every((other) => other === id)) return pick([]);
    const rest = held().filter((other) => other !== id);
    if (!moveOf(rest)?.spots.includes(id)) return pick(rest);
    scene.say("The other picks need that one. Put back another, or all of them.");
  }

  /**
   * @param {{ id: string, look: string, label: string }} place
   * @param {{ mark: HTMLElement, words: string, wins: boolean } | null} hint
   * @param {Child[]} children
   */
  function piece({ id, look, label }, hint, ...children) {
    const button = html(
      "button",
      {
        type: "button",
        class: hint?.wins ? `${look} winning` : look,
        "data-spot": id,
        "aria-label": hint ? `${label}. ${hint.words}` : label,
        "aria-disabled": !scene.active && "true",
      },
      ...children,
      hint?.mark,
    );
    if (scene.active) button.addEventListener("click", () => toggle(id));
    pieces.set(id, button);
    return button;
  }

  const bestMove = JSON.stringify(scene.step.analysis.best_move?.move);
  const best = scene.hints && options.find(({ entry }) => JSON.stringify(entry.move) === bestMove);
  /**
   * The hint for a piece of the best move. The marks of several moves could not be told apart.
   * @param {string} id
   */
  const bestHint = (id) => (best && best.spots.includes(id) ? hintFor(scene, best.entry) : null);

  /** The buttons under the board. Call it after making the pieces. */
  function buttons() {
    mark();
    return options.length > 0 && html("div", { class: "picks" }, confirm, clear);
  }

  confirm.addEventListener("click", () => {
    const move = moveOf(draft.picks);
    if (move) scene.play(JSON.stringify(move.entry.move), move.mirrored);
  });
  clear.addEventListener("click", () => pick([]));
  return { piece, bestHint, buttons };
}
