/** @import { Count, Heap } from "./types.js" */

/** The numbers that the page has printed with separators, which a player may copy into a box. */
export const printed = new Set();

/**
 * A count with thousands separators, exact at any size.
 * @param {Count} count
 */
export function grouped(count) {
  const text = BigInt(count).toLocaleString("en");
  printed.add(text);
  return text;
}

/**
 * "1,000" or "(3, 5)".
 * @param {Heap} heap
 */
export const heapText = (heap) =>
  Array.isArray(heap) ? `(${heap.map(grouped).join(", ")})` : grouped(heap);

/**
 * A sentence of the service's, with separators in its numbers. What it quotes is left alone.
 * @param {string} sentence
 */
export const withSeparators = (sentence) =>
  sentence.replace(/“[^”]*”|(?<![\w.])([1-9]\d{3,})\b/g, (all, digits) =>
    digits ? grouped(digits) : all,
  );

export const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
export const both = new Intl.ListFormat("en-GB");

/**
 * "last = 3 and turn = 0".
 * @param {unknown} shared
 */
export const sharedText = (shared) =>
  both.format(Object.entries(Object(shared)).map(([name, value]) => `${name} = ${grouped(value)}`));

/**
 * The names in an invented game's `state`.
 * @param {unknown} state
 * @returns {string[]}
 */
export const namesIn = (state) => String(state).match(/[\p{L}\w]+/gu) ?? [];

/**
 * @param {Count} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * "max_take" as "Max take".
 * @param {string} name
 */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * The rough total of some counts: good for deciding what fits on the screen, never for showing.
 * @param {Count[]} counts
 */
export const roughTotal = (counts) => counts.map(Number).reduce((sum, count) => sum + count, 0);

/** The number by which the page and the service's sentences call the first heap, row or column. */
export const FIRST = 1;

/**
 * "Heap 1" for the first heap.
 * @param {string} noun
 * @param {number} index
 */
export const numbered = (noun, index) => `${noun} ${index + FIRST}`;

/** @param {unknown} value */
export const isCount = (value) => typeof value !== "object" && /^\d+$/.test(String(value));
