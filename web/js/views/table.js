// The table: draws the board, previews the move under the pointer, and lists the hints.

import { boardFor, generalBoard } from "../boards/index.js";
import { byId, fill, html } from "../dom.js";
import { counted } from "../format.js";
import { focusBoard, keepingFocus } from "./focus.js";
import { sliding } from "./motion.js";

/** @import { Match } from "../match.js" */
/** @import { Entry, Scene } from "../types.js" */

/** @param {Match} match */
export function tableView(match) {
  const surface = byId("board");
  const hintList = byId("hint-list");
  /** @type {unknown[]} */
  let drawnFrom = [];

  const board = () => (match.step.legal ? boardFor(match.start) : generalBoard);

  function restingCaption() {
    const last = match.history.at(-1);
    const beaten = match.step.analysis.game_over && match.isSolver(match.winningSeat);
    if (last && beaten)
      return `${last.player}: ${last.entry.text} Hints reveal the solver’s secret.`;
    if (last) return `${last.player}: ${last.entry.text}`;
    return match.step.analysis.game_over ? "No move is left." : board().instruction;
  }

  /** @param {Entry | null} entry */
  function preview(entry) {
    const touched = entry ? board().touched(entry.move, match.step.analysis.position) : [];
    for (const spot of surface.querySelectorAll("[data-spot]")) {
      spot.classList.toggle("touched", touched.includes(spot.getAttribute("data-spot") ?? ""));
    }
    byId("caption").textContent = entry?.text ?? restingCaption();
  }

  /** @type {Scene["offer"]} */
  function offer(button, entry) {
    if (!match.personToMove) {
      button.setAttribute("aria-disabled", "true");
      return;
    }
    // A real movement, so that a redraw under a resting pointer does not hide the solver's move.
    button.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType !== "touch") preview(entry);
    });
    button.addEventListener("focus", () => button.matches(":focus-visible") && preview(entry));
    button.addEventListener("pointerleave", () => preview(match.pointingAt));
    button.addEventListener("blur", () => preview(match.pointingAt));
    button.addEventListener("click", () => match.play(JSON.stringify(entry.move)));
  }

  function listHints() {
    const { best_move, winning_move_count } = match.step.analysis;
    if (!match.personToMove || !best_move) return [];
    const label = best_move.wins ? "Best: " : "Holds out: ";
    const best = html("button", { type: "button", class: "on-felt" }, label, best_move.text);
    offer(best, best_move);
    const verdict = best_move.wins
      ? [html("strong", {}, `${counted(winning_move_count, "winning move")}. `), board().hintKey]
      : ["No move wins against perfect play. Undo, or play on and hope for a slip."];
    return [html("p", {}, ...verdict), best];
  }

  /** @param {boolean} hints */
  function draw(hints) {
    const { step } = match;
    const drawing = board().draw({
      position: step.analysis.position,
      start: match.start,
      step,
      moves: step.legal?.moves ?? [],
      history: match.history,
      hints: hints && match.personToMove,
      active: match.personToMove,
      offer,
      play: (move) => match.play(move),
      listMore: () => match.listMore(),
    });
    if (hintList.contains(document.activeElement)) focusBoard();
    hintList.hidden = !hints || step.analysis.game_over;
    fill(hintList, ...(hints ? listHints() : []));
    keepingFocus(() => {
      sliding(surface, () => fill(surface, drawing));
      preview(null);
    });
  }

  /** @param {boolean} hints */
  return function show(hints) {
    const inputs = [match.step, hints, match.personToMove, match.opponent];
    if (inputs.some((input, index) => input !== drawnFrom[index])) draw(hints);
    drawnFrom = inputs;
    if (!match.personToMove) preview(match.pointingAt);
  };
}
