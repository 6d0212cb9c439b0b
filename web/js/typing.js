// Reads numbers and lists as people type them. What could be read two ways is refused.

import { FIRST, isCount, printed } from "./format.js";
import { Problem } from "./problem.js";

const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;
const DOTTED = /^[1-9]\d{0,2}(\.\d{3})+$/;

/**
 * A number where JavaScript can hold it exactly. The service reads, or refuses, any other text.
 * @param {string} text
 */
const exact = (text) => (/^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text);

/**
 * The text within one pair of brackets of any kind, or all of it.
 * @param {string} text
 */
export const unbracketed = (text) =>
  text
    .match(/^\s*(?:\(([^()]*)\)|\[([^[\]]*)\]|\{([^{}]*)\})\s*$/)
    ?.slice(1)
    .join("") ?? text;

/**
 * One number or word. Commas in a number group its thousands, and 10^18 is a power.
 * @param {string} typed
 */
export function readItem(typed) {
  const text = typed.trim();
  if (DOTTED.test(text)) throw new Problem(`Write “${text}” without the dot, as a whole number.`);
  const [, base, exponent] = text.match(/^(\d{1,9})(?:\^|\*\*)(\d\d?)$/) ?? [];
  if (base && exponent) return exact(String(BigInt(base) ** BigInt(exponent)));
  return exact(GROUPED.test(text) ? text.replaceAll(",", "") : text);
}

/**
 * Whether commas in digits are sure to be separators. They are in 1,000, since no item starts with
 * 0, and in a number that the page has printed.
 * @param {string} word
 */
const isOneNumber = (word) => GROUPED.test(word) && (word.includes(",0") || printed.has(word));

/**
 * Python with its separators as Python writes them: 1_000. Each column stays where it was. Within
 * brackets, 1,500 is two items.
 * @param {string} code
 */
export const readCode = (code) =>
  code.replace(/(?<![\w,])\d+(,\d+)+/g, (word, _, at) => {
    const count = (/** @type {RegExp} */ mark) => code.slice(0, at).split(mark).length;
    const isBare = count(/[([{]/) === count(/[)\]}]/);
    const isNumber = GROUPED.test(word) && (isBare || word.includes(",0"));
    return isNumber ? word.replaceAll(",", "_") : word;
  });

/**
 * Items with commas or spaces between them.
 * @param {string} text
 */
export function readList(text) {
  const items = (unbracketed(text).match(/[^\s,;]+(,[^\s,;]+)*/g) ?? []).flatMap((word) => {
    if (!GROUPED.test(word)) return word.split(",");
    if (isOneNumber(word)) return word;
    const [one, several] = [word.replaceAll(",", ""), word.replaceAll(",", ", ")];
    throw new Problem(`Is “${word}” one number or several? Write “${one}” or “${several}”.`);
  });
  const stray = items.slice(1).find((item) => /^0\d\d$/.test(item));
  if (stray) {
    throw new Problem(`“${stray}” looks like part of a longer number. Write that without gaps.`);
  }
  return items.map(readItem);
}

/**
 * A list whose items may be bracketed lists: "(3, 4), (5, 6)".
 * @param {string} text
 */
export const readGroups = (text) =>
  (text.trim().startsWith("(") ? text : unbracketed(text))
    .split(/\(([^()]*)\)/)
    .flatMap(
      (piece, index) => /** @type {unknown[]} */ (index % 2 ? [readList(piece)] : readList(piece)),
    );

/**
 * The opposite of `readGroups`.
 * @param {unknown[]} items
 * @returns {string}
 */
export const writeGroups = (items) =>
  items.map((item) => (Array.isArray(item) ? `(${writeGroups(item)})` : String(item))).join(", ");

/**
 * The index of the heap, row or column that a player calls by this number.
 * @param {string | number} item
 */
export function readIndex(item) {
  if (!isCount(item) || BigInt(item) < FIRST) {
    throw new Problem(`“${item}” is not a place: they are numbered from ${FIRST}.`);
  }
  return exact(String(BigInt(item) - BigInt(FIRST)));
}
