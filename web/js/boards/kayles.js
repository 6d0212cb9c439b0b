// Kayles: pins in rows. The service knows only how long each run is, so the page keeps its place.

import { html, range, styled } from "../dom.js";
import { FIRST, numbered } from "../format.js";
import { pickingNeighbours } from "./neighbours.js";

/** @import { Board, Move, Position, Scene } from "../types.js" */
/** @typedef {Position & { heaps: number[] }} Kayles */
/** @typedef {{ row: number, first: number, size: number }} Run The pins of one heap. */

/**
 * Where a move cuts its run. The smaller piece is on the left unless the move is mirrored.
 * @param {Run[]} runs
 * @param {Move} move
 * @param {boolean} mirrored
 */
function cut(runs, move, mirrored) {
  const { row = 0, first = 0, size = 0 } = runs[Number(move.heap)] ?? {};
  const take = Number(move.take);
  const leave = /** @type {number[]} */ (move.leave);
  const smaller = leave.length === 2 ? Math.min(...leave) : 0;
  const before = mirrored ? size - take - smaller : smaller;
  const pieces = [
    { row, first, size: before },
    { row, first: first + before + take, size: size - take - before },
  ];
  return {
    spots: range(take).map((index) => `${row}:${first + before + index}`),
    pieces: (mirrored ? pieces.reverse() : pieces).filter((piece) => piece.size > 0),
  };
}

/**
 * Where each heap of the position stands.
 * @param {Scene<Kayles>} scene
 */
function runsOf({ start, history }) {
  const runs = start.heaps.map((size, row) => ({ row, first: 0, size }));
  for (const { entry, mirrored } of history) {
    runs.splice(Number(entry.move.heap), 1, ...cut(runs, entry.move, mirrored).pieces);
  }
  return runs;
}

/** @type {Board<Kayles>} */
export const kayles = {
  last: "pin",
  instruction: "Pick the pins to knock down.",
  hintKey:
    "A star says how many to knock down, from that pin to the right. Its mirror image wins too.",
  fits: ({ heaps }) => heaps.length <= 8 && heaps.every((size) => size <= 24),
  touched: (move, scene) => cut(runsOf(scene), move, false).spots,

  draw(scene) {
    const runs = runsOf(scene);
    const options = scene.moves.flatMap((entry) =>
      [false, true].map((mirrored) => ({ entry, mirrored, ...cut(runs, entry.move, mirrored) })),
    );
    const { piece, buttons } = pickingNeighbours(scene, options, {
      noun: "pin",
      verb: "Knock down",
    });

    /**
     * @param {number} row
     * @param {number} slot
     */
    function place(row, slot) {
      const heap = runs.findIndex(
        (run) => run.row === row && slot >= run.first && slot < run.first + run.size,
      );
      const run = runs[heap];
      if (!run) return html("span", { class: "pin fallen" });
      const name = numbered("Heap", heap);
      const pin = piece(`${row}:${slot}`, `${name}, ${numbered("pin", slot - run.first)}`);
      if (slot === run.first) pin.dataset.heap = String(heap + FIRST);
      return pin;
    }

    const rows = scene.start.heaps.map((size, row) =>
      html(
        "div",
        { class: "alley", "data-group": "" },
        ...range(size).map((slot) => place(row, slot)),
      ),
    );
    const longest = Math.max(1, ...scene.start.heaps);
    return styled(html("div", { class: "kayles" }, ...rows, buttons()), { longest });
  },
};
