// A form for typing a move, where there are too many to list.

import { fill, html } from "../dom.js";
import { readNamedValues } from "../editors/nested.js";
import { FIRST, titled } from "../format.js";
import { Problem } from "../problem.js";
import { readGroups, readIndex, readItem, readList } from "../typing.js";

/** @import { Move, Position, Scene } from "../types.js" */

const OCTAL = ["heap", "take", "leave"];
/** @type {Record<string, string[]>} The fields of each game's move, unless they are `heap` and `take`. */
const FIELDS = {
  circular_nim: ["circle", "row", "start", "take"],
  twenty_one: ["add"],
  poker_nim: ["heap", "take", "add"],
  northcott: ["row", "from", "to"],
  octal: OCTAL,
  kayles: OCTAL,
  dawsons_kayles: OCTAL,
  dawsons_chess: OCTAL,
  grundys_game: ["heap", "leave"],
  staircase_nim: ["step", "take"],
  wythoff: ["take"],
  fibonacci_nim: ["take"],
  custom: ["heap", "leave"],
  graph: ["token", "to"],
  hackenbush: ["edge"],
};

/**
 * The games in a position, each with the indices of the parts that lead to it.
 * @param {Position} position
 * @param {number[]} path
 * @returns {{ position: Position, path: number[] }[]}
 */
const gamesIn = (position, path = []) =>
  Array.isArray(position.parts)
    ? position.parts.flatMap((part, index) => gamesIn(part, [...path, index]))
    : [{ position, path }];

/**
 * The list that a field chooses from, as `heap` does from `heaps`.
 * @param {Position} position
 * @param {string} name
 */
const listOf = (position, name) => /** @type {unknown[] | undefined} */ (position[`${name}s`]);

/**
 * The fields to ask for, and the part of the move that leaves no choice.
 * @param {Position} position
 */
function fieldsOf(position) {
  const all = [
    ...(FIELDS[position.game] ?? ["heap", "take"]),
    ...(position.shared ? ["shared"] : []),
  ];
  const places = all.filter((name) => name !== "take" && listOf(position, name));
  const choices = places.flatMap(
    (name) =>
      listOf(position, name)
        ?.slice(0, 2)
        .map(() => name) ?? [],
  );
  const only = choices.length === 1 ? choices[0] : undefined;
  return {
    places,
    asked: all.filter(
      (name) => name !== only && (!places.includes(name) || choices.includes(name)),
    ),
    given: only ? { [only]: 0 } : {},
  };
}

/**
 * Bare numbers are a heap each, unless the heap that they replace is several linked counts.
 * @param {string} text
 * @param {unknown} heap
 * @param {string} game
 */
function readLeave(text, heap, game) {
  if (/^(none|nothing)$/i.test(text)) return [];
  if (game !== "custom") return readList(text);
  // A plain heap mostly leaves one heap, and a move that is misread is refused as illegal.
  const items = readGroups(Array.isArray(heap) ? text : `${readItem(text)}`);
  const linked = Array.isArray(heap) && heap.length === items.length && !items.some(Array.isArray);
  return linked ? [items] : items;
}

/**
 * @param {Position} position
 * @param {Record<string, string>} typed
 */
function readMove(position, typed) {
  const { places, asked, given } = fieldsOf(position);
  const { game } = position;
  /** @type {Move} */
  const move = { ...given };
  for (const name of asked) {
    const text = typed[name]?.trim();
    if (!text) continue;
    const isPlace =
      places.includes(name) ||
      ["start", "from"].includes(name) ||
      (name === "to" && game !== "graph");
    if (isPlace) move[name] = readIndex(readItem(text));
    else if (name === "shared") move.shared = JSON.parse(readNamedValues(text));
    else if (name !== "leave") move[name] = game === "wythoff" ? readList(text) : readItem(text);
    else move.leave = readLeave(text, listOf(position, "heap")?.[Number(move.heap)], game);
  }
  return move;
}

/** @param {Scene} scene */
export function moveForm(scene) {
  const { typed } = scene.draft;
  const games = gamesIn(scene.position);
  const menu = html("select", { name: "part", "aria-label": "Part" });
  for (const [value, { position, path }] of games.entries()) {
    const name = `${path.map((index) => index + FIRST).join(".")}: ${titled(position.game)}`;
    menu.append(html("option", { value }, name));
  }
  menu.value = typed.part ?? "0";
  const chosen = () => games[menu.selectedIndex] ?? { position: scene.position, path: [] };
  const inputs = html("div");

  function ask() {
    const { position } = chosen();
    const labels = fieldsOf(position).asked.map((name) => {
      const input = html("input", { name, autocomplete: "off", readonly: !scene.active && "" });
      input.value = typed[name] ?? "";
      if (name === "leave")
        input.placeholder = position.coins ? "other coins, or none" : "sizes, or none";
      if (name === "shared") input.placeholder = "if you have a choice";
      if (position.game === "wythoff") input.placeholder = "one per heap";
      return html("label", {}, titled(name), input);
    });
    fill(inputs, ...labels);
  }

  const form = html(
    "form",
    { class: "move-form", "aria-label": "Your move" },
    games.length > 1 && html("label", {}, "Part", menu),
    inputs,
    html(
      "button",
      { class: "primary", "aria-disabled": !scene.active && "true" },
      "Play this move",
    ),
  );
  form.addEventListener("input", () =>
    Object.assign(typed, Object.fromEntries(new FormData(form))),
  );
  menu.addEventListener("change", ask);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { position, path } = chosen();
    try {
      scene.say();
      const move = path.reduceRight((move, part) => ({ part, move }), readMove(position, typed));
      scene.play(JSON.stringify(move));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      scene.say(error.message);
    }
  });
  ask();
  return form;
}
