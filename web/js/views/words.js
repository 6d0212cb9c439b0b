// What the page calls the players, and how it tells the result.

import { boardFor } from "../boards/index.js";

/** @import { Match } from "../match.js" */
/** @import { Position, Role } from "../types.js" */

/**
 * @param {Role} role
 * @param {number} seat
 */
export const playerName = (role, seat) =>
  ({ you: "You", solver: "Solver", friend: `Player ${seat + 1}` })[role];

/**
 * The moves so far, each under the name of whoever made it at the time.
 * @param {Match} match
 */
export const namedTurns = ({ turns }) =>
  turns.map((turn, index) => ({
    ...turn,
    seat: index % 2,
    player: playerName(turn.by, index % 2),
  }));

/**
 * Who won a finished match, unless it was over from the start.
 * @param {Match} match
 * @returns {{ role: Role, seat: number } | null}
 */
export function winner(match) {
  const last = namedTurns(match).at(-1);
  if (!last || !match.step.analysis.game_over) return null;
  if (last.entry.wins) return { role: last.by, seat: last.seat };
  const other = /** @type {const} */ ({ you: "solver", solver: "you", friend: "friend" });
  return { role: other[last.by], seat: 1 - last.seat };
}

/** @param {Match} match One that was over from its start. */
function resultWithoutMoves(match) {
  const role = match.role(0);
  const verb = match.step.analysis.outcome === "N" ? "win" : "lose";
  if (role === "you") return `You have no move, so you ${verb}.`;
  return `${role === "solver" ? "The solver" : playerName(role, 0)} has no move, and so ${verb}s.`;
}

/** @param {Match} match A finished one. */
export function result(match) {
  const won = winner(match);
  if (!won) return resultWithoutMoves(match);
  if (won.role === "friend") return `${playerName(won.role, won.seat)} wins!`;
  return won.role === "you" ? "You win!" : "The solver wins.";
}

/** @param {Position} start */
export const goal = (start) =>
  `Whoever gets the last ${boardFor(start).last} ${start.play === "misere" ? "loses" : "wins"}.`;

/** @param {Match} match A finished one. */
export function reason(match) {
  const last = namedTurns(match).at(-1);
  if (!last) return `Whoever cannot move ${match.start.play === "misere" ? "wins" : "loses"}.`;
  const who = last.by === "solver" ? "The solver" : last.player;
  return `${who} got the last ${boardFor(match.start).last}, and that ${last.entry.wins ? "wins" : "loses"}.`;
}
