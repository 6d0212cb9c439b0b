// For boards where a move is made by picking neighbouring pieces, then confirming.

import { html } from "../dom.js";
import { counted } from "../format.js";
import { star } from "./pieces.js";

/** @import { Entry } from "../types.js" */
/** @import { AnyScene } from "./pieces.js" */
/** @typedef {{ entry: Entry, spots: string[], mirrored?: boolean }} Option */

/**
 * Keeps the picked pieces equal to those of one legal move.
 * @param {AnyScene} scene
 * @param {Option[]} unsorted
 * @param {{ noun: string, verb: string }} words
 */
export function picking(scene, unsorted, { noun, verb }) {
  const options = unsorted.toSorted((a, b) => a.spots.length - b.spots.length);
  const most = options.at(-1)?.spots.length ?? 0;
  /** @param {string[]} spots */
  const smallestWith = (spots) =>
    options.find((option) => spots.every((spot) => option.spots.includes(spot)));
  /** @type {Map<string, HTMLElement>} */
  const pieces = new Map();
  const confirm = html("button", { type: "button", class: "primary confirm" });
  const clear = html("button", { type: "button", class: "on-felt" }, "Put back");
  /** @type {Option | undefined} */
  let picked;

  function mark() {
    for (const [id, piece] of pieces) {
      piece.setAttribute("aria-pressed", String(picked?.spots.includes(id) ?? false));
    }
    for (const button of [confirm, clear]) button.setAttribute("aria-disabled", String(!picked));
    confirm.textContent = `${verb} ${picked ? counted(picked.spots.length, noun) : `${noun}s`}`;
    if (scene.hints && picked?.entry.wins) confirm.append(" (wins)");
  }

  /** @param {Option | undefined} option */
  function pick(option) {
    picked = option;
    scene.say();
    mark();
  }

  /** @param {string} id */
  function toggle(id) {
    const held = picked?.spots ?? [];
    if (held.includes(id)) {
      const rest = held.filter((spot) => spot !== id);
      const smaller = rest.length > 0 ? smallestWith(rest) : undefined;
      // A piece that cannot be put back alone takes the others with it.
      return pick(smaller?.spots.includes(id) ? undefined : smaller);
    }
    const larger = smallestWith([...held, id]);
    if (larger) pick(larger);
    else if (!smallestWith([id])) scene.say(`No move takes that ${noun}.`);
    else if (held.length === most) scene.say(`A move here takes at most ${counted(most, noun)}.`);
    else scene.say(`That ${noun} is too far away, or across a gap. Put the others back first.`);
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {string} [text]
   */
  function piece(id, label, text) {
    const wins = options.filter(({ entry, spots }) => scene.hints && entry.wins && spots[0] === id);
    const takes = [...new Set(wins.map(({ spots }) => spots.length))];
    const hint = takes.length > 0 ? `. Taking ${takes.join(" or ")} from here wins` : "";
    const button = html(
      "button",
      {
        type: "button",
        class: hint ? `${noun} winning` : noun,
        "data-spot": id,
        "aria-label": label + hint,
        "aria-disabled": !scene.active && "true",
      },
      text,
      hint && star(takes.join()),
    );
    if (scene.active) button.addEventListener("click", () => toggle(id));
    pieces.set(id, button);
    return button;
  }

  /** The buttons under the board. Call it after making the pieces. */
  function buttons() {
    mark();
    return !scene.step.analysis.game_over && html("div", { class: "picks" }, confirm, clear);
  }

  confirm.addEventListener("click", () => {
    if (picked) scene.play(JSON.stringify(picked.entry.move), picked.mirrored);
  });
  clear.addEventListener("click", () => pick(undefined));
  return { piece, buttons };
}
