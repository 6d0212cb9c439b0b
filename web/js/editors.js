// How each field of a position is written in the set-up form, and read back.

import { fieldText, isJsonStructure, isWord, jsonOf, listNames } from "./fields.js";
import { FIRST } from "./format.js";
import { Problem } from "./problem.js";
import { readGroups, readIndex, readItem, readList, writeGroups } from "./typing.js";

/** @import { Field, Game, Position } from "./types.js" */

/**
 * @typedef {object} Editor
 * @property {(value: any) => string} write
 * @property {(text: string, games: Game[]) => string} read Gives the field's text, as in a link.
 * @property {string} [help] In place of the service's description.
 * @property {boolean} [lines] Whether it takes several lines.
 */

/** @param {string} text */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @type {Editor} */
const single = { write: fieldText, read: (text) => String(readItem(text)) };
/** @type {Editor} */
const verbatim = { write: fieldText, read: (text) => text };
/** @type {Editor} */
const list = { write: writeGroups, read: (text) => JSON.stringify(readGroups(text)) };
/** @type {Editor} */
const drawing = { ...list, lines: true, write: (rows) => rows.join("\n") };

/** @type {Editor} */
const checkers = {
  lines: true,
  help: `In place of the board, a row to a line: blue’s column, then red’s, counted from ${FIRST}.`,
  write: (/** @type {{ blue: number, red: number }[]} */ rows) =>
    rows
      .map(({ blue, red }) => `${BigInt(blue) + BigInt(FIRST)} ${BigInt(red) + BigInt(FIRST)}`)
      .join("\n"),
  read(text) {
    const columns = readList(text).map(readIndex);
    if (columns.length % 2) throw new Problem("Each row needs two columns: blue’s, then red’s.");
    const blues = columns.filter((_, index) => index % 2 === 0);
    return JSON.stringify(blues.map((blue, row) => ({ blue, red: columns[2 * row + 1] })));
  },
};

/**
 * "subtraction heaps=10, 13 takes=1, 3", or JSON for a part that holds more than words.
 * @param {Position} part
 */
function writePart(part) {
  const fields = Object.entries(part).filter(([name]) => name !== "game" && name !== "play");
  if (!fields.every(([, value]) => [value].flat().every(isWord))) return fieldText(part);
  const texts = fields.map(([name, value]) => [name, writeGroups([value].flat())]);
  return [part.game, ...texts.filter(([, text]) => text).map((pair) => pair.join("="))].join(" ");
}

/**
 * Numbers before any name go to the game's first field, so "kayles 5 7" is enough.
 * @param {string} line
 * @param {Game[]} games
 */
function readPart(line, games) {
  if (isJsonStructure(line)) return line;
  const [head = "", ...rest] = line.split(/[\s,]+(\w+)\s*=/);
  const [, name = "", numbers = ""] = head.match(/^(.+?)(?:[\s,:]+(-?\d.*))?$/) ?? [];
  /** @param {string} text */
  const folded = (text) => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const game = games.find(({ game, title }) => [game, title].map(folded).includes(folded(name)));
  if (!game) throw new Problem(`Start each line with a game’s name. “${name}” is not one.`);
  const texts = [game.fields[0]?.name ?? "", numbers, ...rest];
  /** @type {[string, string][]} */
  const fields = [["game", game.game]];
  while (texts.length > 0) {
    const [name = "", text = ""] = texts.splice(0, 2);
    const field = game.fields.find((field) => field.name === name);
    fields.push([name, field ? readField(game, field, text, games) : text]);
  }
  return jsonOf(fields, listNames(games));
}

/** @type {Editor} */
const parts = {
  lines: true,
  help: "A game to a line, such as `kayles 5 7` or `subtraction heaps=10 takes=1, 3`.",
  write: (positions) => positions.map(writePart).join("\n"),
  read: (text, games) => `[${linesOf(text).map((line) => readPart(line, games))}]`,
};

/** @type {Record<string, Editor>} */
const EDITORS = {
  "northcott.rows": checkers,
  "northcott.board": {
    ...drawing,
    help: "A row to a line: `B` for blue, `R` for red, `.` for the rest.",
  },
  "octal.code": verbatim,
  "sum.parts": parts,
};

/**
 * @param {Game} game
 * @param {Field} field
 */
export const editorFor = ({ game }, field) =>
  EDITORS[`${game}.${field.name}`] ?? (field.list ? list : single);

/**
 * What was typed in a field, as a link would hold it. A list may also be given as JSON.
 * @param {Game} game
 * @param {Field} field
 * @param {string} text
 * @param {Game[]} games
 * @returns {string}
 */
export function readField(game, field, text, games) {
  if (!text.trim() || (text.trim().startsWith("[") && isJsonStructure(text.trim()))) return text;
  try {
    return editorFor(game, field).read(text, games);
  } catch (error) {
    if (error instanceof Problem) error.pointer = `/${field.name}`;
    throw error;
  }
}
