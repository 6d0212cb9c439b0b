// Moves in a player's words. The service knows an invented game only as heaps that change, so the
// page words those moves itself: as tokens that are taken, coins that slide or squares that are eaten.

import {
  both,
  grouped,
  heapText,
  namesIn,
  numbered,
  sharedText,
  withSeparators,
} from "./format.js";
import { isChomp, slides } from "./recipes.js";

/** @import { Analysis, Count, Entry, Heap, Judged, Position } from "./types.js" */

/**
 * What the page calls a heap of several counts: "bar 2", or "piles" if it is alone on the table.
 * @param {Position} position
 * @param {number} index
 */
export function linkedName(position, index) {
  const chomp = isChomp(position);
  if (Object(position.heaps).length > 1) return numbered(chomp ? "bar" : "heap", index);
  return chomp ? "rows" : slides(position) ? "coins" : "piles";
}

/**
 * @param {Position} position
 * @param {Count[]} from
 * @param {Count[]} to As many counts.
 * @param {string} where Names the heap, if there are several.
 */
function linkedMove(position, from, to, where) {
  const takes = from.map((count, pile) => BigInt(count) - BigInt(to[pile] ?? 0));
  if (isChomp(position)) {
    const row = takes.findIndex((take) => take > 0n);
    const square = `${numbered("row", row)}, ${numbered("column", Number(to[row]))}`;
    return `Eat the square in ${square}${where}`;
  }
  if (slides(position)) {
    const [left, reached] = [
      from.find((it) => !to.includes(it)),
      to.find((it) => !from.includes(it)),
    ];
    return `Slide the coin from ${grouped(left ?? 0)} to ${grouped(reached ?? 0)}${where}`;
  }
  // Counts with names of their own need not be piles: one may be the last step.
  if (namesIn(position.state).length > 1 || takes.some((take) => take < 0n)) {
    return `Move from ${heapText(from)} to ${heapText(to)}${where}`;
  }
  const taken = takes.flatMap((take, pile) =>
    take > 0n ? `${grouped(`${take}`)} from ${numbered("pile", pile)}` : [],
  );
  return `Take ${both.format(taken)}${where}, leaving ${heapText(to)}`;
}

/**
 * What a move does to its heap, or nothing where the service's words are as good.
 * @param {Entry} entry
 * @param {Position} position
 */
function inventedMove({ move }, position) {
  if (position.game !== "custom" || position.coins) return null;
  const heaps = /** @type {Heap[]} */ (position.heaps);
  const [to, ...others] = /** @type {Heap[]} */ (move.leave);
  const from = heaps[Number(move.heap)];
  if (from === undefined || to === undefined || others.length > 0 || `${from}` === `${to}`)
    return null;
  const name = heaps.length > 1 && linkedName(position, Number(move.heap));
  if (Array.isArray(from) || Array.isArray(to)) {
    const isAlike = Array.isArray(from) && Array.isArray(to) && from.length === to.length;
    return isAlike ? linkedMove(position, from, to, name ? ` in ${name}` : "") : null;
  }
  const take = BigInt(from) - BigInt(to);
  if (take < 0n)
    return `Add ${grouped(`${-take}`)}${name ? ` to ${name}` : ""}, making ${grouped(to)}`;
  return `Take ${grouped(`${take}`)}${name ? ` from ${name}` : ""}, leaving ${grouped(to)}`;
}

/**
 * " with last = 3", for the shared numbers that a move changes, or nothing.
 * @param {Entry} entry
 * @param {Position} position
 */
export function sharedChange({ move }, { shared }) {
  const changed = Object.entries(move.shared ?? {}).filter(
    ([name, value]) => `${value}` !== `${Object(shared)[name]}`,
  );
  return changed.length > 0 ? ` with ${sharedText(Object.fromEntries(changed))}` : "";
}

/**
 * @template {Entry} E
 * @param {E} entry
 * @param {Position} position Before the move.
 * @returns {E}
 */
export function worded(entry, position) {
  const action = inventedMove(entry, position);
  const text = action && `${action}${sharedChange(entry, position)}.`;
  // A node's name may be a number, and the board shows it as it was typed.
  return { ...entry, text: text ?? (position.edges ? entry.text : withSeparators(entry.text)) };
}

/**
 * Moves that were made one after another, each with the better move that it missed.
 * @param {Judged[]} moves
 * @param {Position} start
 */
export const wordedLine = (moves, start) =>
  moves.map((entry, index) => {
    const before = moves[index - 1]?.position ?? start;
    return { ...worded(entry, before), better: entry.better && worded(entry.better, before) };
  });

/**
 * The analysis with its best move reworded, also where its summary names that move.
 * @param {Analysis} analysis
 * @returns {Analysis}
 */
export function wordedAnalysis(analysis) {
  const { position, best_move, explanation } = analysis;
  if (!best_move || position.edges) return analysis;
  const best = worded(best_move, position);
  const clause = (/** @type {Entry} */ { text }) => text.charAt(0).toLowerCase() + text.slice(1);
  const summary = withSeparators(analysis.summary.replace(clause(best_move), () => clause(best)));
  const parts = explanation.parts.map((part, index) => ({
    ...part,
    label: part.label.replace(/^heap \d+,(?= \()/, linkedName(position, index)),
  }));
  return { ...analysis, best_move: best, summary, explanation: { ...explanation, parts } };
}
