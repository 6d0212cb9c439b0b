// The view for any game at any size: the position's numbers, and its legal moves as buttons.

import { html } from "../dom.js";
import { fieldText } from "../fields.js";
import { counted, FIRST, grouped, isCount, numbered, titled } from "../format.js";
import { writeGroups } from "../typing.js";
import { moveForm } from "./move-form.js";
import { pile, spot } from "./pieces.js";

/** @import { Board, Entry, Move, Scene } from "../types.js" */

const MOST_ITEMS = 48;
const LARGEST_PILE = 60;
/** The fields that count tokens on the table. The others, such as `takes`, are rules. */
const PILES = new Set(["heap", "heaps", "steps", "rows", "circles", "tokens"]);
const ABOVE_THE_TABLE = new Set(["game", "play", "state", "rules", "constants", "valid", "coins"]);
const COLUMNS = new Set(["blue", "red"]);

/**
 * Without quotes, so that huge counts sort among the small ones.
 * @param {Move} move
 */
const spotOf = (move) => JSON.stringify(move).replaceAll('"', "");

/**
 * @param {string} label
 * @param {unknown} item
 * @param {unknown[]} [others] The heaps beside it. A pile next to a bare number would look larger.
 * @returns {HTMLElement}
 */
function heap(label, item, others = [item]) {
  const name = html("small", {}, label);
  if (Array.isArray(item))
    return html("div", { class: "heap" }, html("b", {}, writeGroups([item])), name);
  if (typeof item === "object" && item !== null) {
    const game = "game" in item && html("strong", {}, ` ${titled(String(item.game))}`);
    return html("div", { class: "part" }, html("p", {}, name, game), ...contents(item));
  }
  return html(
    "div",
    { class: "heap" },
    typeof item === "number" &&
      others.every((size) => Number(size) <= LARGEST_PILE) &&
      pile(item, "token"),
    html("b", {}, isCount(item) ? grouped(String(item)) : String(item)),
    name,
  );
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function heaps(name, value) {
  if (!Array.isArray(value)) return html("div", { class: "heaps" }, heap(titled(name), value));
  const noun = titled(name.replace(/s$/, ""));
  const omitted = value.length - MOST_ITEMS;
  return html(
    "div",
    { class: "heaps" },
    ...value.slice(0, MOST_ITEMS).map((item, index) => heap(numbered(noun, index), item, value)),
    omitted > 0 && html("p", {}, `and ${grouped(omitted)} more`),
  );
}

/** @param {object} position */
function contents(position) {
  const fields = Object.entries(position).filter(([name]) => !ABOVE_THE_TABLE.has(name));
  /** @param {[string, unknown]} field */
  const onTable = ([name]) => PILES.has(name) || name === "parts";
  const rules = fields
    .filter((field) => !onTable(field))
    .map(([name, value]) => {
      const shown = COLUMNS.has(name) ? String(BigInt(value) + BigInt(FIRST)) : value;
      const text =
        name === "edges"
          ? grouped(value.length)
          : isCount(shown)
            ? grouped(shown)
            : fieldText(shown).replaceAll(",", ", ");
      return html("span", {}, `${titled(name)}: `, html("b", {}, text));
    });
  return [
    ...fields.filter(onTable).map(([name, value]) => heaps(name, value)),
    rules.length > 0 && html("p", { class: "settings" }, ...rules),
  ];
}

/** @param {Scene} scene */
function choices(scene) {
  const { legal, analysis } = scene.step;
  if (analysis.game_over) return [];
  // The service lists winning moves first. So that this gives nothing away, a whole list is put
  // in order, and of a partial one only the hints are shown.
  const whole = legal?.next_offset === null;
  /** @param {Entry} entry */
  const hinted = (entry) => Number(scene.hints && entry.wins);
  const buttons = scene.moves
    .filter((entry) => whole || hinted(entry))
    .map((entry) => ({ entry, id: spotOf(entry.move) }))
    .sort(
      (a, b) =>
        hinted(b.entry) - hinted(a.entry) || a.id.localeCompare(b.id, "en", { numeric: true }),
    )
    .map(({ entry, id }) => spot(scene, { id, look: "on-felt choice", entry }, entry.text));
  const count = legal && counted(legal.move_count, "legal move");
  const extent = count
    ? `${count}${whole ? "." : ": too many to list, so type yours."}`
    : "Listing every move is past the solver’s limits, but you can type one.";
  return [
    html("p", { class: "extent" }, extent),
    html("div", { class: "choices" }, ...buttons),
    !whole && moveForm(scene),
  ];
}

/** @type {Board} */
export const generalBoard = {
  last: "move",
  instruction: "Choose a move.",
  hintKey: "Pick a move with a star.",
  fits: () => true,
  touched: (move) => [spotOf(move)],
  draw: (scene) =>
    html("div", { class: "general" }, ...contents(scene.position), ...choices(scene)),
};
