// The hints under the board: how many moves win, and the best one.

import { html } from "../dom.js";
import { counted } from "../format.js";

/** @import { Match } from "../match.js" */
/** @import { Board, Scene } from "../types.js" */

/** @param {Match} match */
function adviceWhenLost({ turns, seatToMove, opponent }) {
  const erred = turns.some(({ entry }, index) => index % 2 === seatToMove && entry.mistake);
  if (erred) return "Undo, or play on and hope for a slip.";
  if (opponent === "friend") return "Play on and hope for a slip.";
  if (turns.length === 0) return "Whoever starts here loses, so let the solver start.";
  return "It was lost from the start: play on, or restart and change sides.";
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Scene["offer"]} offer
 */
export function listHints(match, board, offer) {
  const { best_move, winning_move_count } = match.step.analysis;
  if (!match.personToMove || !best_move) return [];
  const label = best_move.wins ? "Best: " : "Holds out: ";
  const best = html("button", { type: "button", class: "on-felt" }, label, best_move.text);
  offer(best, best_move);
  const verdict = best_move.wins
    ? [html("strong", {}, `${counted(winning_move_count, "winning move")}. `), board.hintKey]
    : [`No move wins against perfect play. ${adviceWhenLost(match)}`];
  return [html("p", {}, ...verdict), best];
}
