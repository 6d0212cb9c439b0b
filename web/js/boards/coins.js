// Invented games on a row of coins, which are turned over or slid. A move is made by picking the
// places that it changes. They are counted from 0, since the rules compute with them.

import { html, range, styled } from "../dom.js";
import { counted } from "../format.js";
import { slides } from "../recipes.js";
import { moveButtons, spotOf } from "./general.js";
import { picking } from "./picking.js";

/** @import { Board, Move, Position } from "../types.js" */
/** @typedef {Position & { heaps: (number | number[])[] }} Coins */

const MOST_PLACES = 40;

/** @param {unknown[]} places */
const areOnTheRow = (places) => places.every((it) => typeof it === "number" && it < MOST_PLACES);

/**
 * @param {object} kind
 * @param {string} kind.instruction
 * @param {(position: Coins) => boolean} kind.fits
 * @param {string} kind.prompt
 * @param {(places: number[]) => string} kind.label
 * @param {(held: boolean) => { look: string, name: string, letter?: string }} kind.face
 * @returns {Board<Coins>}
 */
function coinRow({ instruction, fits, prompt, label, face }) {
  /**
   * The places that are in the moved heap or in what it leaves, but not in both. Rightmost first.
   * @param {Move} move
   * @param {Coins} position
   */
  function changed({ heap, leave }, { heaps }) {
    const places = /** @type {number[]} */ ([heaps[Number(heap)], leave].flat(2));
    const once = places.filter((place) => places.indexOf(place) === places.lastIndexOf(place));
    return once.sort((a, b) => b - a);
  }

  return {
    last: "move",
    instruction,
    hintKey: "The stars show the best: pick them all.",
    fits,
    stillFits: (position, moves) =>
      fits(position) && moves.every(({ move }) => fits({ ...position, heaps: Object(move.leave) })),
    touched: (move, { position }) => [spotOf(move), ...changed(move, position).map(String)],

    draw(scene) {
      const held = scene.position.heaps.flat();
      const moves = scene.moves.map((entry) => {
        const places = changed(entry.move, scene.position);
        return { entry, spots: places.map(String), label: label(places) };
      });
      const options = moves.filter(({ spots }) => spots.length > 0);
      const offered = new Set(options.flatMap(({ spots }) => spots));
      const { piece, bestHint, buttons } = picking(scene, options, {
        prompt,
        refusal: (id) =>
          offered.has(id)
            ? `No move changes place ${id} along with those. Put one back first.`
            : `No move changes place ${id}.`,
      });
      const longest =
        1 + Math.max(0, ...scene.start.heaps.flat(), ...held, ...[...offered].map(Number));
      const row = range(longest).map((place) => {
        const { look, name, letter } = face(held.includes(place));
        const id = String(place);
        return html(
          "div",
          {},
          piece(
            { id, look, label: `${letter ?? ""} ${name} at ${id}`.trim() },
            bestHint(id),
            letter,
          ),
          html("span", { class: "coordinate", "aria-hidden": "true" }, id),
        );
      });
      const passes = moves.filter(({ spots }) => spots.length === 0).map(({ entry }) => entry);
      const coins = styled(html("div", { class: "coins" }, ...row), { longest });
      return html("div", { class: "stack" }, coins, buttons(), moveButtons(scene, passes));
    },
  };
}

export const turningCoins = coinRow({
  instruction: "Pick the coins to turn over, then turn them.",
  fits: ({ coins, heaps }) => coins === true && areOnTheRow(heaps),
  prompt: "Turn coins",
  label: (places) => `Turn ${counted(places.length, "coin")}`,
  face: (held) =>
    held
      ? { look: "token", name: "Heads", letter: "H" }
      : { look: "token tails", name: "Tails", letter: "T" },
});

export const slidingCoins = coinRow({
  instruction: "Pick a coin and an empty square, then slide it there.",
  fits: (position) =>
    slides(position) && position.heaps.length === 1 && areOnTheRow(position.heaps.flat()),
  prompt: "Slide a coin",
  label: ([from, to]) => `Slide from ${from} to ${to}`,
  face: (held) =>
    held ? { look: "token", name: "Coin" } : { look: "token empty", name: "Empty square" },
});
