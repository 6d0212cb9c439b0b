// The hints under the board: how many moves win, and the best one.

import { stalls } from "../boards/pieces.js";
import { html } from "../dom.js";
import { counted, grouped } from "../format.js";

/** @import { Match } from "../match.js" */
/** @import { Board, Scene, Step } from "../types.js" */

/** @param {Match} match */
function adviceWhenLost({ turns, seatToMove, opponent }) {
  const erred = turns.some(({ entry }, index) => index % 2 === seatToMove && entry.mistake);
  if (erred) return "Undo, or play on and hope for a slip.";
  if (opponent === "friend") return "Play on and hope for a slip.";
  if (turns.length === 0) return "Whoever starts here loses, so let the solver start.";
  return "It was lost from the start: play on, or restart and change sides.";
}

/**
 * Counts the winning moves as the board marks them: those that only stall have no star.
 * @param {Step} step
 */
function winsInWords(step) {
  const { analysis, legal } = step;
  const wins = legal?.moves.filter((entry) => entry.wins) ?? [];
  const all = counted(analysis.winning_move_count, "winning move");
  if (wins.length !== analysis.winning_move_count) {
    return `${all}, ${wins.length > 0 ? `of which ${grouped(wins.length)} are` : "not"} listed. `;
  }
  const idle = wins.filter((entry) => stalls(step, entry)).length;
  if (idle === 0) return `${all}. `;
  const stalling = `${idle} that only ${idle === 1 ? "stalls" : "stall"} (=)`;
  return `${counted(wins.length - idle, "winning move")}, and ${stalling}. `;
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Scene["offer"]} offer
 */
export function listHints(match, board, offer) {
  const { best_move } = match.step.analysis;
  if (!match.personToMove || !best_move) return [];
  const [label, ...verdict] = best_move.wins
    ? ["Best: ", html("strong", {}, winsInWords(match.step)), match.step.legal && board.hintKey]
    : best_move.draws
      ? ["Draws: ", "No move wins against perfect play. An = marks a way to keep the draw."]
      : ["Holds out: ", `No move wins against perfect play. ${adviceWhenLost(match)}`];
  const best = html("button", { type: "button", class: "on-felt" }, label, best_move.text);
  offer(best, best_move);
  return [html("p", {}, ...verdict), best];
}
