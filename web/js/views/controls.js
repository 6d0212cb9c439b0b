// The game's heading and rules, and the buttons around the table.

import { boardFor } from "../boards/index.js";
import { byId, fill, find, html } from "../dom.js";
import { fieldText } from "../fields.js";

/** @import { Match, Opponent } from "../match.js" */
/** @import { Game, Play, Position } from "../types.js" */

/**
 * The rules with this position's numbers in them: "1 to `max_take`" reads "1 to 3".
 * @param {Game} game
 * @param {Position} position
 */
const rulesFor = ({ rules }, position) =>
  rules.replace(/`(\w+)`/g, (_, name) =>
    name.startsWith("max_") && name in position ? fieldText(position[name]) : name,
  );

/**
 * @param {Match} match
 * @param {(play: Play) => void} changeEnding
 */
export function controlsView(match, changeEnding) {
  const endings = [...byId("ending").querySelectorAll("input")];
  const opponent = find("opponent", HTMLSelectElement);

  for (const radio of endings) {
    radio.addEventListener("change", () => changeEnding(/** @type {Play} */ (radio.value)));
  }
  opponent.addEventListener("change", () => {
    match.setOpponent(/** @type {Opponent} */ (opponent.value));
  });
  byId("undo").addEventListener("click", () => match.undo());
  byId("restart").addEventListener("click", () => match.restart());
  byId("again").addEventListener("click", () => match.restart());
  byId("solver-moves").addEventListener("click", () => match.letSolverMove());

  /** @param {Game} game */
  return function show(game) {
    const { last } = boardFor(match.start);
    document.title = `${game.title} · Nim playground`;
    byId("title").textContent = game.title;
    const goal = `Whoever gets the last ${last} ${match.start.play === "misere" ? "loses" : "wins"}.`;
    fill(
      byId("rules"),
      rulesFor(game, match.step.analysis.position),
      " ",
      html("strong", {}, goal),
    );
    byId("misere-label").textContent = `Last ${last} loses`;
    byId("normal-label").textContent = `Last ${last} wins`;
    for (const radio of endings) {
      radio.disabled = !game.plays.some((play) => play === radio.value);
      if (!match.task.busy) radio.checked = radio.value === match.start.play;
    }
    // Not `disabled`, which would drop the keyboard's focus after the last undo.
    byId("undo").setAttribute("aria-disabled", String(!match.canUndo));
  };
}
