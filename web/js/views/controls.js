// The game's heading, and the buttons around the table.

import { boardFor } from "../boards/index.js";
import { byId, find } from "../dom.js";
import { varies } from "../starts.js";
import { focusBoard } from "./focus.js";

/** @import { Match } from "../match.js" */
/** @import { Game, Opponent, Play } from "../types.js" */

/**
 * @param {Match} match
 * @param {object} actions
 * @param {(play: Play) => void} actions.changeEnding
 * @param {() => void} actions.restart
 * @param {() => void} actions.goFirst Restarts a match that the solver started, with the sides changed.
 * @param {() => void} actions.renew Starts the same game from a new position.
 * @param {() => void} actions.resume Goes back to the match that was left unfinished.
 */
export function controlsView(match, { changeEnding, restart, goFirst, renew, resume }) {
  const endings = [...byId("ending").querySelectorAll("input")];
  const opponent = find("opponent", HTMLSelectElement);

  for (const radio of endings) {
    radio.addEventListener("change", () => changeEnding(/** @type {Play} */ (radio.value)));
  }
  opponent.addEventListener("change", () => {
    match.setOpponent(/** @type {Opponent} */ (opponent.value));
  });
  byId("undo").addEventListener("click", () => match.undo());
  byId("restart").addEventListener("click", restart);
  byId("renew").addEventListener("click", renew);
  byId("resume").addEventListener("click", resume);
  byId("again").addEventListener("click", () => (match.turns.length > 0 ? restart() : renew()));
  byId("go-first").addEventListener("click", goFirst);
  byId("solver-moves").addEventListener("click", () => match.letSolverMove());

  /**
   * @param {Game} game
   * @param {string} title
   * @param {boolean} canResume
   */
  return function show(game, title, canResume) {
    const { last } = boardFor(match.start);
    document.title = `${title} · Nim playground`;
    byId("title").textContent = title;
    byId("misere-label").textContent = `Last ${last} loses`;
    byId("normal-label").textContent = `Last ${last} wins`;
    for (const radio of endings) {
      radio.disabled = !game.plays.some((play) => play === radio.value);
      if (!match.task.busy) radio.checked = radio.value === match.start.play;
    }
    opponent.value = match.opponent;
    // Not `disabled`, which would drop the keyboard's focus after the last undo.
    byId("undo").setAttribute("aria-disabled", String(!match.canUndo));
    byId("restart").setAttribute("aria-disabled", String(match.turns.length === 0));
    byId("renew").hidden = !varies(game);
    const resuming = document.activeElement === byId("resume");
    byId("resume").hidden = match.begun || !canResume;
    if (resuming && byId("resume").hidden) focusBoard();
  };
}
