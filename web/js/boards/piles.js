// An invented game whose heaps are several linked counts: a pile of tokens for each count.

import { html, range, styled } from "../dom.js";
import { namesIn, numbered } from "../format.js";
import { writeGroups } from "../typing.js";
import { moveButtons, spotOf } from "./general.js";
import { picking } from "./picking.js";
import { line } from "./pieces.js";

/** @import { Board, Move, Position } from "../types.js" */
/** @typedef {Position & { heaps: (number | number[])[], state: string }} Linked */

const LARGEST_PILE = 30;

/** @param {Linked} position */
function isSmall({ heaps }) {
  const counts = heaps.flat();
  return heaps.length <= 12 && counts.length <= 12 && counts.every((size) => size <= LARGEST_PILE);
}

/**
 * A spot for each pile that a move changes: "heap:pile:new size". A move has none if it does more
 * than that, as a split does.
 * @param {Move} move
 * @param {Linked} position
 */
function changes({ heap, leave }, { heaps }) {
  const [only, ...others] = /** @type {Linked["heaps"]} */ (leave);
  const before = heaps[Number(heap)];
  if (only === undefined || others.length > 0 || typeof only !== typeof before) return [];
  const [from, to] = [[before].flat(), [only].flat()];
  if (from.length !== to.length || to.some((size) => size > LARGEST_PILE)) return [];
  return to.flatMap((size, pile) => (size === from[pile] ? [] : `${heap}:${pile}:${size}`));
}

/**
 * The tokens that are taken, or the places that are filled, to give a pile the size in a spot.
 * @param {string} id
 * @param {Linked} position
 */
function covered(id, { heaps }) {
  const [heap = 0, pile = 0, to = 0] = id.split(":").map(Number);
  const from = [heaps[heap]].flat()[pile] ?? 0;
  return range(Math.abs(to - from)).map(
    (step) => `${heap}:${pile}:${to + (to < from ? step : -step)}`,
  );
}

/** @param {string} id */
const pileOf = (id) => id.slice(0, id.lastIndexOf(":"));

/** @type {Board<Linked>} */
export const piles = {
  last: "move",
  instruction: "In each pile that you change, pick the first token to take, or a + to add.",
  hintKey: "The stars show the best: pick them all.",
  fits: (position) => !position.coins && position.heaps.some(Array.isArray) && isSmall(position),
  stillFits: isSmall,
  touched: (move, { position }) => [
    spotOf(move),
    ...changes(move, position).flatMap((id) => covered(id, position)),
  ],

  draw(scene) {
    const { position } = scene;
    // Picks cannot tell apart moves that differ only in shared numbers, so those are buttons.
    const picksOf = (/** @type {Move} */ move) => `${changes(move, position)}`;
    const ways = new Map();
    for (const picks of scene.moves.map(({ move }) => picksOf(move))) {
      ways.set(picks, (ways.get(picks) ?? 0) + 1);
    }
    const moves = scene.moves.map((entry) => ({
      entry,
      spots: ways.get(picksOf(entry.move)) > 1 ? [] : changes(entry.move, position),
      label: `Leave ${writeGroups(/** @type {unknown[]} */ (entry.move.leave))}`,
    }));
    const options = moves.filter(({ spots }) => spots.length > 0);
    const offered = new Set(options.flatMap(({ spots }) => spots));
    const { piece, bestHint, buttons } = picking(scene, options, {
      prompt: "Make the move",
      covered: (id) => covered(id, position),
      replaces: (id, other) => pileOf(id) === pileOf(other),
      refusal: (id) =>
        offered.has(id)
          ? "No move does that as well. Put the other picks back first."
          : `No move leaves ${id.split(":")[2]} in that pile.`,
    });

    const names = namesIn(position.state);
    let longest = Math.max(1, ...scene.start.heaps.flat());
    const groups = position.heaps.map((counts, heap) => {
      const lines = [counts].flat().map((size, pile, all) => {
        const name = (names.length === all.length && names[pile]) || numbered("Pile", pile);
        const sizes = range(LARGEST_PILE + 1);
        const most = Math.max(size, ...sizes.filter((to) => offered.has(`${heap}:${pile}:${to}`)));
        longest = Math.max(longest, most);
        const pieces = range(most).map((index) => {
          const [look, to] = index < size ? ["token", index] : ["vacancy", index + 1];
          const id = `${heap}:${pile}:${to}`;
          return piece({ id, look, label: `${name}: leave ${to}` }, bestHint(id));
        });
        return line(name, size, pieces);
      });
      const title = position.heaps.length > 1 && html("p", {}, numbered("Heap", heap));
      return html("div", { class: "lines" }, title, ...lines);
    });
    const others = moves.filter(({ spots }) => spots.length === 0).map(({ entry }) => entry);
    const board = html("div", { class: "stack" }, ...groups, buttons(), moveButtons(scene, others));
    return styled(board, { longest });
  },
};
