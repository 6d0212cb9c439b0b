// The buttons that set a puzzle, and the verdict on the first move.

import { byId } from "../dom.js";
import { isCore } from "../starts.js";
import { focusBoard, revealTable } from "./focus.js";

/** @import { Match } from "../match.js" */
/** @import { Game } from "../types.js" */

/** @param {Match} match */
function verdict({ puzzle, turns: [first] }) {
  if (!puzzle || !first) return "";
  return first.entry.wins
    ? "Solved: that was the only winning move."
    : "Not that one. Restart, and try again.";
}

/**
 * @param {Match} match
 * @param {{ another: () => void, daily: () => void }} actions
 */
export function puzzleView(match, actions) {
  for (const [name, act] of Object.entries(actions)) {
    byId(`${name}-puzzle`).addEventListener("click", () => {
      act();
      // On a phone, the buttons are far below the table.
      focusBoard();
      revealTable();
    });
  }

  /** @param {Game} game */
  return function show({ game, title }) {
    byId("another-puzzle").hidden = !isCore(game);
    byId("another-puzzle").textContent = `A puzzle in ${title}`;
    const [line, text] = [byId("puzzle-verdict"), verdict(match)];
    if (line.textContent !== text) line.textContent = text;
  };
}
