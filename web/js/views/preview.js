// Says what the rules in the form do, while they are typed: "From 7 you may leave 6, 4 or 3."

import * as api from "../api.js";
import { byId, html } from "../dom.js";
import { counted, either, heapText } from "../format.js";
import { sharedChange } from "../move-text.js";
import { Task } from "../task.js";

/** @import { Entry, Heap, MoveList, Position } from "../types.js" */

const PAUSE_MS = 300;
const MOST_MOVES = 120;
const MOST_SHOWN = 8;
/** A larger heap could take seconds to solve, so the rules are shown at a small one. */
const LARGEST = { plain: 1000, linked: 100 };
const SMALL_COUNT = 7;

/**
 * The heap as it is, or with small counts that compare as its own do, which `valid` may ask for.
 * @param {Heap} heap
 */
function small(heap) {
  if (!Array.isArray(heap)) return Number(heap) > LARGEST.plain ? SMALL_COUNT : heap;
  const counts = heap.map(Number);
  if (!counts.some((count) => count > LARGEST.linked)) return heap;
  return counts.map((count) => 1 + counts.filter((other) => other < count).length);
}

/**
 * The position with only its first heap, made small.
 * @param {Position} typed
 * @returns {Position}
 */
function sample(typed) {
  const [heap = SMALL_COUNT] = Array.isArray(typed.heaps) ? typed.heaps : [];
  return { ...typed, heaps: [small(heap)] };
}

/**
 * @param {Entry} entry
 * @param {Position} position
 */
function result(entry, position) {
  const heaps = /** @type {Heap[]} */ (entry.move.leave).map(heapText);
  const left = heaps.length > 1 ? `[${heaps.join(", ")}]` : (heaps[0] ?? "nothing");
  const change = sharedChange(entry, position).trim();
  return change ? `${left} (${change})` : left;
}

/**
 * The results are sorted, since the service lists those that win first.
 * @param {Position} position
 * @param {MoveList} list
 */
function inWords(position, { moves, move_count, next_offset }) {
  const { heaps, coins } = position;
  const heap = heapText(Object(heaps)[0]);
  const from = coins ? `From a head at ${heap}` : `From ${heap}`;
  if (move_count === 0) return `${from} you have no move.`;
  if (next_offset !== null) return `${from} you have ${counted(move_count, "move")}.`;
  const all = moves
    .map((entry) => result(entry, position))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const others = all.length - MOST_SHOWN;
  const shown = others > 1 ? [...all.slice(0, MOST_SHOWN), counted(others, "other")] : all;
  return `${from} you may ${coins ? "turn it and" : "leave"} ${either.format(shown)}.`;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Position} read What the form holds. It throws a `Problem` if that cannot be read.
 */
export function previewView(form, read) {
  const line = html("p", { id: "preview", class: "preview", "aria-live": "polite" });
  let sentence = "";
  const task = new Task(() => {
    line.setAttribute("aria-busy", String(task.busy));
    if (task.busy) return;
    line.textContent = task.failure?.problem.message ?? sentence;
    line.classList.toggle("quiet", task.failure !== null);
  });

  function refresh() {
    sentence = "";
    if (!line.isConnected) return task.stop();
    void task.run(async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      signal.throwIfAborted();
      const position = sample(read());
      if (position.rules)
        sentence = inWords(position, await api.moves(position, MOST_MOVES, signal));
    });
  }

  form.addEventListener("input", refresh);
  form.addEventListener("change", ({ target }) => target === form && refresh());

  /** Call it when the form has been refilled. */
  return function refilled() {
    line.textContent = "";
    if (form.elements.namedItem("rules")) byId("field-rules").after(line);
    refresh();
  };
}
