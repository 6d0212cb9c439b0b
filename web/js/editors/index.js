// How each field of a position is written in the set-up form, and read back.

import { isCoinRow, isJsonStructure } from "../fields.js";
import { Problem } from "../problem.js";
import { readCode, readGroups } from "../typing.js";
import { edges, nodes, refuseStrayTokens } from "./graphs.js";
import { checkers, namedValues } from "./nested.js";
import { partsEditor } from "./parts.js";
import { list, single, verbatim } from "./plain.js";

/** @import { Fields } from "../fields.js" */
/** @import { Field, Game } from "../types.js" */
/** @import { Editor } from "./plain.js" */

const code = { ...verbatim, read: readCode };
const checkbox = { ...verbatim, checkbox: true };

/** @type {Record<string, Editor>} */
const EDITORS = {
  "custom.rules": {
    ...code,
    lines: true,
    help: "What a move may leave, in Python, a rule to a line. `[a, b]` leaves two heaps.",
  },
  "custom.state": {
    ...verbatim,
    help: "What the rules call a heap: `n`, or `a, b` for two numbers.",
  },
  "custom.heaps": {
    ...list,
    read: (text) => (isCoinRow(text) ? text : JSON.stringify(readGroups(text))),
    help: "Such as `10 7` or `10^18`. Numbers that move together go in brackets: `(3, 5)`.",
  },
  "custom.valid": {
    ...code,
    help: "A condition that every heap must keep to, such as `a < b`.",
  },
  "custom.coins": {
    ...checkbox,
    help: "The heaps are the places of heads in a row of coins, which `THTTH` can draw.",
  },
  "custom.constants": namedValues(
    "Names that the rules may use, one to a line: `most = 3` or `steps = [1, 4]`.",
  ),
  "custom.shared": namedValues(
    "Numbers that belong to the whole game, such as `last = 0`. A rule sets one with `leave(n - k, last=k)`.",
  ),
  "custom.passes": { ...checkbox, help: "A rule may leave a heap as it was." },
  "fibonacci_nim.max_take": {
    ...single,
    // Left blank, it follows the heap when that is changed.
    write: (most, { heap }) => (!heap || BigInt(most) + 1n === BigInt(`${heap}`) ? "" : `${most}`),
  },
  "graph.edges": edges(">", "An arrow to a line, such as `a > b`. A line may go on: `a > b > c`."),
  "graph.tokens": nodes,
  "hackenbush.edges": edges(
    "-",
    "An edge to a line, such as `a - b`. A line may go on: `a - b - c`.",
  ),
  "hackenbush.ground": nodes,
  "northcott.rows": checkers,
  "northcott.board": {
    ...list,
    lines: true,
    write: (rows) => rows.join("\n"),
    help: "A row to a line: `B` for blue, `R` for red, `.` for the rest.",
  },
  "octal.code": verbatim,
  "sum.parts": partsEditor(readFields),
};

/**
 * @param {Game} game
 * @param {Field} field
 */
export const editorFor = ({ game }, field) =>
  EDITORS[`${game}.${field.name}`] ?? (field.list ? list : single);

/**
 * What was typed in some fields of a game, as a link would hold it. Lists may also be JSON.
 * @param {Game} game
 * @param {Fields} typed
 * @param {Game[]} games
 * @returns {Fields}
 */
export function readFields(game, typed, games) {
  /** @param {string} text */
  const needsReading = (text) =>
    text.trim() && !(/^\s*\[/.test(text) && isJsonStructure(text.trim()));
  /** @type {Fields} */
  const fields = typed.map(([name, text]) => {
    const field = game.fields.find((field) => field.name === name);
    try {
      return [name, field && needsReading(text) ? editorFor(game, field).read(text, games) : text];
    } catch (error) {
      if (error instanceof Problem) error.pointer = `/${name}${error.pointer ?? ""}`;
      throw error;
    }
  });
  const { edges, tokens } = Object.fromEntries(fields);
  if (edges?.trim() && tokens && needsReading(Object.fromEntries(typed).tokens ?? "")) {
    refuseStrayTokens(edges, tokens);
  }
  return [["game", game.game], ...fields];
}
