// How each field of a position is written in the set-up form, and read back.

import { fieldText, isCoinRow, isJsonStructure, isWord, jsonOf, listNames } from "../fields.js";
import { Problem } from "../problem.js";
import { writeGroups } from "../typing.js";
import { checkers, constants, edges, tokens } from "./nested.js";
import { linesOf, list, single, verbatim } from "./plain.js";

/** @import { Field, Game, Position } from "../types.js" */

/** @import { Editor } from "./plain.js" */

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
  "custom.rules": {
    ...verbatim,
    lines: true,
    help: "What a move may leave, in Python, a rule to a line. `[a, b]` leaves two heaps.",
  },
  "custom.state": {
    ...verbatim,
    help: "What the rules call a heap: `n`, or `a, b` for two numbers.",
  },
  "custom.heaps": {
    ...list,
    read: (text, games) => (isCoinRow(text) ? text : list.read(text, games)),
    help: "Such as `10 7`. Numbers that move together go in brackets: `(3, 5)`.",
  },
  "custom.valid": {
    ...verbatim,
    help: "A condition that every heap must keep to, such as `a < b`.",
  },
  "custom.coins": {
    ...verbatim,
    help: "`true` if the heaps are the places of heads in a row of coins, which `THTTH` can draw.",
  },
  "custom.constants": constants,
  "graph.edges": edges,
  "graph.tokens": tokens,
  "northcott.rows": checkers,
  "northcott.board": {
    ...list,
    lines: true,
    write: (rows) => rows.join("\n"),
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
 * What was typed in a field, as a link would hold it. Anything may also be given as JSON.
 * @param {Game} game
 * @param {Field} field
 * @param {string} text
 * @param {Game[]} games
 * @returns {string}
 */
export function readField(game, field, text, games) {
  if (!text.trim() || isJsonStructure(text.trim())) return text;
  try {
    return editorFor(game, field).read(text, games);
  } catch (error) {
    if (error instanceof Problem) error.pointer = `/${field.name}`;
    throw error;
  }
}
