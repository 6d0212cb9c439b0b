/** @import { Count } from "./types.js" */

/**
 * A count with thousands separators, exact at any size.
 * @param {Count} count
 */
export const grouped = (count) => BigInt(count).toLocaleString("en");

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
