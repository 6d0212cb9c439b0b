// The editors that most fields need.

import { fieldText } from "../fields.js";
import { readItem, readList, writeGroups } from "../typing.js";

/** @import { Game, Position } from "../types.js" */

/**
 * @typedef {object} Editor
 * @property {(value: any, position: Position) => string} write
 * @property {(text: string, games: Game[]) => string} read Gives the field's text, as in a link.
 * @property {string} [help] In place of the service's description.
 * @property {boolean} [lines] Whether it takes several lines.
 * @property {boolean} [checkbox]
 * @property {(text: string, index: number, games: Game[]) => string} [place] Names where the item
 *   with this index was typed.
 */

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @type {Editor} */
export const single = { write: fieldText, read: (text) => String(readItem(text)) };
/** @type {Editor} */
export const verbatim = { write: fieldText, read: (text) => text };
/** @type {Editor} */
export const list = { write: writeGroups, read: (text) => JSON.stringify(readList(text)) };
