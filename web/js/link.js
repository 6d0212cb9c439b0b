// A match as a link: #game=nim&heaps=3,4,5&you=heap:0,take:2&solver=heap:1,take:1
// People keep links, so every old one must go on opening.

import { isJsonStructure } from "./fields.js";
import { Problem } from "./problem.js";

/** @import { Opponent, Role, Saved } from "./types.js" */

/** @type {Role[]} */
const ROLES = ["you", "solver", "friend"];
/** @type {Opponent[]} */
const OPPONENTS = ["beginner", "fallible", "perfect", "friend"];
const SETTINGS = ["against", "first", "puzzle"];
const MIRRORED = ",mirrored";

/** A string, which is skipped, or a bare name before a colon. */
const BARE_NAME = /"(?:[^"\\]|\\.)*"|(\w+):/g;
const QUOTED_NAME = /"(\w+)":|"(?:[^"\\]|\\.)*"/g;

/**
 * @param {Role} by
 * @param {string} text A move's JSON, without its braces or the quotes round its names.
 */
function readTurn(by, text) {
  const mirrored = text.endsWith(MIRRORED);
  const members = mirrored ? text.slice(0, -MIRRORED.length) : text;
  const move = `{${members.replace(BARE_NAME, (all, name) => (name ? `"${name}":` : all))}}`;
  if (!isJsonStructure(move)) throw new Problem(`“${text}” is not a move.`);
  return { move, by, mirrored };
}

/** @param {Saved["turns"][number]} turn */
const writeTurn = ({ move, by, mirrored }) => [
  by,
  move.slice(1, -1).replace(QUOTED_NAME, (all, name) => (name ? `${name}:` : all)) +
    (mirrored ? MIRRORED : ""),
];

/**
 * @param {string} fragment With its "#".
 * @returns {Saved}
 */
export function readLink(fragment) {
  const pairs = new URLSearchParams(fragment.slice(1));
  const against = pairs.get("against") ?? "perfect";
  const opponent = OPPONENTS.find((name) => name === against);
  if (!opponent) throw new Problem(`There is no opponent called “${against}”.`);
  /** @type {Saved} */
  const saved = {
    start: [],
    turns: [],
    opponent,
    solverSeat: pairs.get("first") === "solver" ? 0 : 1,
    puzzle: pairs.get("puzzle") === "yes",
  };
  for (const [name, text] of pairs) {
    const role = ROLES.find((role) => role === name);
    if (role) saved.turns.push(readTurn(role, text));
    else if (!SETTINGS.includes(name)) saved.start.push([name, text]);
  }
  return saved;
}

/** Programs that find links in text stop at a run of dots, and drop punctuation from the end. */
const FRAGILE = /\*|\.(?!\d)|(?<!\d)\.|[^a-z\d]$/gi;

/** @param {Saved} saved */
export function writeLink({ start, turns, opponent, solverSeat, puzzle }) {
  const pairs = new URLSearchParams([
    ...start,
    ...(opponent === "perfect" ? [] : [["against", opponent]]),
    ...(solverSeat === 0 ? [["first", "solver"]] : []),
    ...(puzzle ? [["puzzle", "yes"]] : []),
    ...turns.map(writeTurn),
  ]);
  const text = String(pairs).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return `#${text.replace(FRAGILE, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)}`;
}
