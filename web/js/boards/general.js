// The view for any game at any size: the position's numbers, and its legal moves as buttons.

import { html } from "../dom.js";
import { fieldText, jsonOf } from "../fields.js";
import { counted, grouped, titled } from "../format.js";
import { pile, spot } from "./pieces.js";

/** @import { Board, Move, Scene } from "../types.js" */

const MOST_ITEMS = 48;
const LARGEST_PILE = 60;
/** The fields that count tokens on the table. The others, such as `takes`, are rules. */
const PILES = new Set(["heap", "heaps", "steps", "rows", "circles"]);

/**
 * Without quotes, so that huge counts sort among the small ones.
 * @param {Move} move
 */
const spotOf = (move) => JSON.stringify(move).replaceAll('"', "");

/** @param {unknown} value */
const isCount = (value) => /^\d+$/.test(String(value)) && typeof value !== "object";

/**
 * @param {string} label
 * @param {unknown} item
 * @returns {HTMLElement}
 */
function heap(label, item) {
  const name = html("small", {}, label);
  if (typeof item === "object" && item !== null) {
    const game = "game" in item && html("strong", {}, ` ${titled(String(item.game))}`);
    return html("div", { class: "part" }, html("p", {}, name, game), ...contents(item));
  }
  return html(
    "div",
    { class: "heap" },
    typeof item === "number" && item <= LARGEST_PILE && pile(item, "token"),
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
    ...value.slice(0, MOST_ITEMS).map((item, index) => heap(`${noun} ${index}`, item)),
    omitted > 0 && html("p", {}, `and ${grouped(omitted)} more`),
  );
}

/** @param {object} position */
function contents(position) {
  const fields = Object.entries(position).filter(([name]) => name !== "game" && name !== "play");
  /** @param {[string, unknown]} field */
  const onTable = ([name]) => PILES.has(name) || name === "parts";
  const rules = fields
    .filter((field) => !onTable(field))
    .map(([name, value]) => {
      const text = isCount(value) ? grouped(value) : fieldText(value).replaceAll(",", ", ");
      return html("span", {}, `${titled(name)}: `, html("b", {}, text));
    });
  return [
    ...fields.filter(onTable).map(([name, value]) => heaps(name, value)),
    rules.length > 0 && html("p", { class: "settings" }, ...rules),
  ];
}

/**
 * A form for a move that is not among those listed.
 * @param {Scene} scene
 * @param {Move[]} samples
 */
function moveForm(scene, samples) {
  /** @type {Move} */
  const sample = Object.assign({}, ...samples);
  const inputs = Object.keys(sample).map((name) =>
    html("input", { name, placeholder: fieldText(sample[name]), autocomplete: "off" }),
  );
  const form = html(
    "form",
    { class: "move-form", "aria-label": "Any other move" },
    ...inputs.map((input) => html("label", {}, titled(input.name), input)),
    html("button", { class: "primary" }, "Play this move"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const lists = new Set(Object.keys(sample).filter((name) => Array.isArray(sample[name])));
    scene.play(
      jsonOf(
        inputs.map(({ name, value }) => [name, value]),
        lists,
      ),
    );
  });
  return form;
}

/** @param {Scene} scene */
function choices(scene) {
  const { legal, analysis } = scene.step;
  if (!analysis.best_move) return [];
  // The service lists winning moves first, which would give them away.
  const buttons = scene.moves
    .map((entry) => ({ entry, id: spotOf(entry.move) }))
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
    .map(({ entry, id }) => spot(scene, { id, look: "on-felt choice", entry }, entry.text));
  const list = html("div", { class: "choices" }, ...buttons);
  if (legal?.next_offset === null) return [list];

  const more = html("button", { type: "button", class: "on-felt" }, "List more");
  more.addEventListener("click", scene.listMore);
  const extent = legal
    ? `${grouped(buttons.length)} of ${counted(legal.move_count, "legal move")}. `
    : "Listing every move is past the solver’s limits, but you can type one.";
  const samples = [analysis.best_move, ...scene.moves].map(({ move }) => move);
  return [list, html("p", {}, extent, legal && more), moveForm(scene, samples)];
}

/** @type {Board} */
export const generalBoard = {
  last: "move",
  instruction: "Pick a move from the list.",
  hintKey: "Pick a move with a star.",
  fits: () => true,
  touched: (move) => [spotOf(move)],
  draw: (scene) =>
    html("div", { class: "general" }, ...contents(scene.position), ...choices(scene)),
};
