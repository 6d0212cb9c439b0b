// The view for any game at any size: the position's numbers, and its legal moves as buttons.

import { html } from "../dom.js";
import { fieldText } from "../fields.js";
import { counted, FIRST, grouped, heapText, isCount, numbered, titled } from "../format.js";
import { linkedName } from "../move-text.js";
import { writeGroups } from "../typing.js";
import { moveForm } from "./move-form.js";
import { hintFor, pile, spot } from "./pieces.js";

/** @import { Board, Entry, Move, Position, Scene } from "../types.js" */
/** @import { AnyScene } from "./pieces.js" */

/** A position may have half a million heaps, so they are drawn a page at a time. */
const PAGE = 500;
const MOST_PILES = 24;
const LARGEST_PILE = 60;
/** The fields that count tokens on the table. The others, such as `takes`, are rules. */
const PILES = new Set(["heap", "heaps", "steps", "rows", "circles", "tokens", "edges"]);
const ABOVE_THE_TABLE = new Set(
  "game play to_move state rules constants valid coins passes shared".split(" "),
);
const COLUMNS = new Set(["blue", "red"]);

/**
 * Without quotes, so that huge counts sort among the small ones.
 * @param {Move} move
 */
export const spotOf = (move) => JSON.stringify(move).replaceAll('"', "");

/**
 * @param {string} label
 * @param {unknown} item
 * @param {boolean} piled Whether its tokens are drawn too.
 * @returns {HTMLElement}
 */
function heap(label, item, piled) {
  const name = html("small", {}, label);
  if (Array.isArray(item))
    return html(
      "div",
      { class: "heap" },
      html("b", {}, item.every(isCount) ? heapText(item) : writeGroups([item])),
      name,
    );
  if (typeof item === "object" && item !== null) {
    const game = "game" in item && html("strong", {}, ` ${titled(String(item.game))}`);
    return html("div", { class: "part" }, html("p", {}, name, game), ...contents(item));
  }
  return html(
    "div",
    { class: "heap" },
    piled && pile(Number(item), "token"),
    html("b", {}, isCount(item) ? grouped(String(item)) : String(item)),
    name,
  );
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Position} position
 */
function heaps(name, value, position) {
  const items = Array.isArray(value) ? value : [value];
  const noun = titled(name.replace(/s$/, ""));
  // All or none: a pile beside a bare number would look the larger. A token's number is its node.
  const piled =
    name !== "tokens" &&
    items.length <= MOST_PILES &&
    items.every((size) => typeof size === "number" && size <= LARGEST_PILE);
  const scrolling = { tabindex: 0, role: "group", "aria-label": titled(name) };
  const list = html(
    "div",
    items.length > MOST_PILES ? { class: "heaps many", ...scrolling } : { class: "heaps" },
  );
  const more = html("button", { type: "button", class: "on-felt" });
  let shown = 0;
  function showPage() {
    const page = items.slice(shown, shown + PAGE);
    for (const item of page) {
      const isLinked = name === "heaps" && Array.isArray(item);
      const label = isLinked ? titled(linkedName(position, shown)) : numbered(noun, shown);
      list.append(heap(items === value ? label : noun, item, piled));
      shown++;
    }
    more.textContent = `Show more of the other ${grouped(items.length - shown)}`;
    if (shown < items.length) list.append(more);
    else more.remove();
  }
  more.addEventListener("click", () => {
    showPage();
    list.focus();
  });
  showPage();
  return list;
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
      const text = isCount(shown) ? grouped(shown) : fieldText(shown).replaceAll(",", ", ");
      return html("span", {}, `${titled(name)}: `, html("b", {}, text));
    });
  return [
    ...fields
      .filter(onTable)
      .map(([name, value]) => heaps(name, value, /** @type {Position} */ (position))),
    rules.length > 0 && html("p", { class: "settings" }, ...rules),
  ];
}

/**
 * The service lists winning moves first. So that this gives nothing away, they are put in order.
 * @param {AnyScene} scene
 * @param {Entry[]} moves
 */
export function moveButtons(scene, moves) {
  const buttons = moves
    .map((entry) => ({ entry, id: spotOf(entry.move), hinted: Number(!!hintFor(scene, entry)) }))
    .sort((a, b) => b.hinted - a.hinted || a.id.localeCompare(b.id, "en", { numeric: true }))
    .map(({ entry, id }) => spot(scene, { id, look: "on-felt choice", entry }, entry.text));
  return html("div", { class: "choices" }, ...buttons);
}

/** @param {Scene} scene */
function choices(scene) {
  const { legal, analysis } = scene.step;
  if (analysis.game_over) return [];
  // Part of the list would be its winning moves, so of that only the hints are shown.
  const whole = legal?.next_offset === null;
  const count = legal && counted(legal.move_count, "legal move");
  const extent = count
    ? `${count}${whole ? "." : ": too many to list, so type yours."}`
    : "Listing every move is past the solver’s limits, but you can type one.";
  return [
    html("p", { class: "extent" }, extent),
    moveButtons(
      scene,
      scene.moves.filter((entry) => whole || hintFor(scene, entry)),
    ),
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
