// A form for typing a move, where there are too many to list.

import { html } from "../dom.js";
import { titled } from "../format.js";
import { Problem } from "../problem.js";
import { readGroups, readIndex, readItem } from "../typing.js";

/** @import { Move, Scene } from "../types.js" */

/** The fields of a move that name a place. In a graph, `to` is a node's name. */
const PLACES = new Set(["heap", "row", "circle", "start", "step", "part", "from", "to", "token"]);

/**
 * A move's fields. A move in a sum holds another, one level deeper.
 * @param {Move} move
 * @returns {{ name: string, depth: number, list: boolean }[]}
 */
const fieldsOf = (move, depth = 0) =>
  Object.entries(move).flatMap(([name, value]) =>
    name === "move"
      ? fieldsOf(/** @type {Move} */ (value), depth + 1)
      : { name, depth, list: Array.isArray(value) },
  );

/** @param {Scene} scene */
export function moveForm(scene) {
  const seen = scene.step.samples.flatMap((move) => fieldsOf(move));
  const distinct = new Map(
    seen.map((field) => [`${field.depth}${field.name}${field.list}`, field]),
  );
  const fields = [...distinct.values()]
    .sort((a, b) => a.depth - b.depth || Number(PLACES.has(b.name)) - Number(PLACES.has(a.name)))
    .map((field) => ({
      ...field,
      input: html("input", { name: field.name, autocomplete: "off" }),
    }));

  function typedMove() {
    /** @type {Move} */
    const move = {};
    for (const { name, depth, list, input } of fields.filter(({ input }) => input.value.trim())) {
      let inner = move;
      for (let level = 0; level < depth; level++) inner = /** @type {Move} */ (inner.move ??= {});
      const place = PLACES.has(name) && !(name === "to" && "token" in inner);
      if (list) inner[name] = input.value.trim() === "none" ? [] : readGroups(input.value);
      else inner[name] = place ? readIndex(readItem(input.value)) : readItem(input.value);
    }
    return JSON.stringify(move);
  }

  const labels = fields.map(({ name, depth, list, input }) => {
    if (list) input.placeholder = name === "leave" ? "sizes, or none" : "one per heap";
    return html("label", {}, titled(depth > 1 ? `inner ${name}` : name), input);
  });
  const form = html(
    "form",
    { class: "move-form", "aria-label": "Your move" },
    ...labels,
    html(
      "button",
      { class: "primary", "aria-disabled": !scene.active && "true" },
      "Play this move",
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    try {
      scene.say();
      scene.play(typedMove());
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      scene.say(error.message);
    }
  });
  return form;
}
