// A position as named pieces of text, as a link holds it.
// Text goes to the service unparsed, so no count is rounded and the service words every error.

/** @import { Game } from "./types.js" */
/** @typedef {[name: string, text: string][]} Fields */

/** @param {unknown} item */
export const isWord = (item) => typeof item !== "object" && /^[\w.]+$/.test(String(item));

/**
 * Whether it is a drawing of heads and tails, which stands for a whole list of heaps.
 * @param {string} text
 */
export const isCoinRow = (text) => /^\s*[HT]+\s*$/i.test(text);

/**
 * A list of plain items is written with commas, and anything deeper as JSON.
 * @param {unknown} value
 */
export function fieldText(value) {
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value) && value.length > 0 && value.every(isWord)) return value.join(",");
  // The parts of a sum take their ending from the whole.
  return JSON.stringify(value, (_, inner) => (inner?.game ? { ...inner, play: undefined } : inner));
}

/**
 * @param {object} position
 * @returns {Fields}
 */
export const fieldsOf = (position) =>
  Object.entries(position).map(([name, value]) => [
    name,
    // A graph's node 7 and its node "7" must stay apart.
    name === "tokens" || name === "ground" ? JSON.stringify([value].flat()) : fieldText(value),
  ]);

/**
 * The names of the fields that hold a list in any game.
 * @param {Game[]} games
 */
export function listNames(games) {
  const lists = games.flatMap((game) => game.fields).filter((field) => field.list);
  // The catalogue does not call `ground` a list, since it may also be one node.
  return new Set([...lists.map((field) => field.name), "ground"]);
}

/** @param {string} text */
export function isJsonStructure(text) {
  try {
    return /^[[{]/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/**
 * The JSON object that some fields stand for. Blank fields are left out.
 * @param {Fields} fields
 * @param {Set<string>} lists
 */
export function jsonOf(fields, lists) {
  const members = fields.flatMap(([name, typed]) => {
    const text = typed.trim();
    if (!text) return [];
    const isList = lists.has(name) && !/^[[{]/.test(text) && !(name === "heaps" && isCoinRow(text));
    const plain = isList ? text.split(/\s*,\s*|\s+/) : text;
    // The rule `[]` looks like JSON, but is text.
    const json = name !== "rules" && name !== "valid" && isJsonStructure(text);
    return `${JSON.stringify(name)}:${json ? text : JSON.stringify(plain)}`;
  });
  return `{${members.join(",")}}`;
}
