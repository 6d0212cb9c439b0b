// Whose turn it is and who has won, on the table and for screen readers.

import { sideToMove } from "../boards/index.js";
import { byId } from "../dom.js";
import { focusBoard } from "./focus.js";
import { namedTurns, playerName, result, winner } from "./words.js";

/** @import { Match } from "../match.js" */

/** @param {Match} match */
function headline(match) {
  const { position, game_over } = match.step.analysis;
  if (game_over) return result(match);
  const side = sideToMove(position);
  const turn =
    match.puzzle && match.turns.length === 0
      ? "Find the only winning move"
      : {
          you: "Your move",
          solver: "The solver’s move",
          friend: `${playerName("friend", match.seatToMove)} to move`,
        }[match.role(match.seatToMove)];
  return side ? `${turn} (${side})` : turn;
}

/** @param {Match} match */
export function statusView(match) {
  const [status, solverMoves, again] = [byId("status"), byId("solver-moves"), byId("again")];
  const goFirst = byId("go-first");
  let wasOver = true;

  return function show() {
    const over = match.step.analysis.game_over;
    const begun = match.turns.length > 0;
    const won = winner(match);
    status.textContent = headline(match);
    const drawn = match.step.analysis.outcome === "D";
    byId("drawn").hidden = !drawn;
    byId("table").classList.toggle("won", won !== null && won.role !== "solver");

    // The solver is left waiting when its move was stopped or failed.
    const stalled = match.solverToMove && !match.task.busy;
    const fresh = !begun && !match.puzzle && match.personToMove && match.opponent !== "friend";
    const focused = document.activeElement;
    solverMoves.hidden = !stalled && !fresh;
    solverMoves.textContent = stalled ? "Let the solver move" : "Let the solver start";
    goFirst.hidden = match.begun || match.role(0) !== "solver" || !begun;
    again.hidden = !over;
    again.textContent = begun ? "Play again" : "Start a new one";
    if ([solverMoves, goFirst, again].some((button) => button === focused && button.hidden))
      focusBoard();

    // The result takes the focus, not the button beside it, which a second Enter would press.
    if (over && !wasOver && begun) {
      if (byId("table").contains(document.activeElement)) status.focus({ preventScroll: true });
      status.scrollIntoView({ block: "nearest" });
    }
    wasOver = over;

    const last = namedTurns(match).at(-1);
    const news =
      (last ? `${last.player}: ${last.entry.text} ` : "") +
      status.textContent +
      (drawn ? `. ${byId("drawn").textContent}` : "");
    if (byId("announcer").textContent !== news) byId("announcer").textContent = news;
  };
}
