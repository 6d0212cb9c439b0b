// Editors for the fields that the API takes as nested JSON.

import { isJsonStructure } from "../fields.js";
import { FIRST } from "../format.js";
import { Problem } from "../problem.js";
import { readIndex, readList, unbracketed } from "../typing.js";
import { linesOf } from "./plain.js";

/** @import { Editor } from "./plain.js" */

/** @type {Editor} */
export const checkers = {
  lines: true,
  help: `In place of the board, a row to a line: blue’s column, then red’s, counted from ${FIRST}.`,
  write: (/** @type {{ blue: number, red: number }[]} */ rows) =>
    rows
      .map(({ blue, red }) => `${BigInt(blue) + BigInt(FIRST)} ${BigInt(red) + BigInt(FIRST)}`)
      .join("\n"),
  read(text) {
    const columns = readList(text.replace(/[()]/g, " ")).map(readIndex);
    if (columns.length % 2) throw new Problem("Each row needs two columns: blue’s, then red’s.");
    const blues = columns.filter((_, index) => index % 2 === 0);
    return JSON.stringify(blues.map((blue, row) => ({ blue, red: columns[2 * row + 1] })));
  },
};

/**
 * "last = 0" and the like, on lines of their own or with commas between them, as JSON.
 * @param {string} text
 */
export function readNamedValues(text) {
  if (isJsonStructure(text.trim())) return text;
  const members = linesOf(text.replace(/(?:[,;]|\sand\s)\s*(?=\w+\s*=)/g, "\n")).map((line) => {
    const [, name, value = ""] = line.match(/^(\w+)\s*=\s*(\S.*)$/) ?? [];
    if (!name) throw new Problem(`Write “${line}” as a name, then “=”, then its value.`);
    const items = isJsonStructure(value) ? null : readList(value);
    const single = items?.length === 1 && unbracketed(value) === value;
    return `"${name}":${items ? JSON.stringify(single ? items[0] : items) : value}`;
  });
  return `{${members}}`;
}

/**
 * @param {string} help
 * @returns {Editor}
 */
export const namedValues = (help) => ({
  lines: true,
  help,
  write: (values) =>
    Object.entries(values)
      .map(([name, value]) => `${name} = ${JSON.stringify(value).replaceAll('"', "")}`)
      .join("\n"),
  read: readNamedValues,
});
