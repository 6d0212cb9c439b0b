// Editors for the edges and nodes of a graph, and of a Hackenbush drawing.

import { Problem } from "../problem.js";
import { readItem, readList, unbracketed } from "../typing.js";
import { linesOf } from "./plain.js";

/** @import { Editor } from "./plain.js" */

const ARROW = /\s*(?:[-–—=]*>|→)\s*/;
const DASH_OR_TO = /\s+to\s+|\s*[-–—]+\s*/i;
/** Where there are spaces, a dash with none round it is part of a name. */
const SPACED_DASH_OR_TO = /\s+(?:to|[-–—]+)\s+/i;
const NAME = /^(?!to$)[\p{L}\p{N}\p{So}_]([^\s,;:<>=()]*[^\s,;:<>=()–—-])?$/iu;

/** @param {unknown[]} names */
const arePlain = (names) =>
  names.every((name) => typeof name === "number" || /^(?!to$)\p{L}[\p{L}\w]*$/iu.test(`${name}`));

/**
 * The nodes along "a > b > c", "a - b", "a to b", "(a, b)" or "a b".
 * @param {string} line
 * @param {string} sign
 */
function readPath(line, sign) {
  const text = unbracketed(line).trim();
  const dash = /[\s,]/.test(text) ? SPACED_DASH_OR_TO : DASH_OR_TO;
  const path = text.split([ARROW, dash].find((joint) => joint.test(text)) ?? /[\s,]+/);
  // "a then b" may be one edge or two, and so may "a-b, c-d".
  const bare = !ARROW.test(text) && !dash.test(text);
  const unclear = bare && (path.length > 2 || DASH_OR_TO.test(text));
  if (path.length < 2 || unclear || !path.every((name) => NAME.test(name))) {
    throw new Problem(`Write “${line}” as names with “${sign}” between them.`);
  }
  return path.map(readItem);
}

/**
 * @param {string} sign What is written between the ends of an edge.
 * @param {string} help
 * @returns {Editor}
 */
export const edges = (sign, help) => ({
  lines: true,
  help,
  write: (/** @type {unknown[][]} */ pairs) =>
    arePlain(pairs.flat()) && pairs.length > 0
      ? pairs.map((pair) => pair.join(` ${sign} `)).join("\n")
      : JSON.stringify(pairs),
  read(text) {
    const paths = linesOf(text.replaceAll(";", "\n")).map((line) => readPath(line, sign));
    return JSON.stringify(paths.flatMap((path) => path.slice(1).map((to, at) => [path[at], to])));
  },
});

/** @type {Editor} */
export const nodes = {
  write: (names) =>
    arePlain([names].flat()) ? [names].flat().join(" ") : JSON.stringify([names].flat()),
  read: (text) => JSON.stringify(readList(text)),
};

/**
 * The service lets a token stand on a node that has no edge, but typed here that is mostly a slip.
 * @param {string} edges JSON
 * @param {string} tokens JSON
 */
export function refuseStrayTokens(edges, tokens) {
  const known = new Set([JSON.parse(edges)].flat(2).map(String));
  const stray = JSON.parse(tokens)
    .map(String)
    .find((/** @type {string} */ name) => !known.has(name));
  if (stray === undefined) return;
  const some = [...known].slice(0, 12).map((name) => `“${name}”`);
  const message = `No edge has a node “${stray}”. Did you mean one of ${some.join(", ")}${known.size > 12 ? "…" : ""}? If not, write the tokens as JSON.`;
  throw new Problem(message, { pointer: "/tokens" });
}
