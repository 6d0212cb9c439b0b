// Whose turn it is and who has won, on the table and for screen readers.

import { boardFor } from "../boards/index.js";
import { byId } from "../dom.js";
import { focusBoard } from "./focus.js";

/** @import { Match } from "../match.js" */

/** @param {Match} match */
function headline(match) {
  const { position, game_over } = match.step.analysis;
  const alone = match.opponent !== "friend";
  if (game_over) {
    if (!alone) return `${match.name(match.winningSeat)} wins!`;
    return match.isSolver(match.winningSeat) ? "The solver wins." : "You win!";
  }
  const side = boardFor(position).side?.(position);
  const person = alone ? "Your move" : `${match.name(match.seatToMove)} to move`;
  return (match.solverToMove ? "The solver’s move" : person) + (side ? ` (${side})` : "");
}

/** @param {Match} match */
export function showStatus(match) {
  const over = match.step.analysis.game_over;
  const status = headline(match);
  byId("status").textContent = status;
  byId("table").classList.toggle("won", over && !match.isSolver(match.winningSeat));

  // The solver is left waiting when its move was stopped or failed.
  const stalled = match.solverToMove && !match.task.busy;
  const fresh = match.steps.length === 1 && match.personToMove && match.opponent !== "friend";
  const [solverMoves, again] = [byId("solver-moves"), byId("again")];
  const focused = document.activeElement;
  solverMoves.hidden = !stalled && !fresh;
  solverMoves.textContent = stalled ? "Let the solver move" : "Let the solver start";
  again.hidden = !over || match.steps.length === 1;
  if ([solverMoves, again].some((button) => button === focused && button.hidden)) focusBoard();
  if (!again.hidden && focused === byId("board")) again.focus({ preventScroll: true });

  const last = match.history.at(-1);
  const news = last ? `${last.player}: ${last.entry.text} ${status}` : status;
  if (byId("announcer").textContent !== news) byId("announcer").textContent = news;
}
