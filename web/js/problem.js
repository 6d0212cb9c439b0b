import { grouped } from "./format.js";

/** Why something could not be done, in words for a player. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {object} [facts]
   * @param {boolean} [facts.passing] Whether the same request may succeed later.
   * @param {string} [facts.code]
   * @param {string} [facts.pointer] The value at fault, such as "/heaps/1".
   * @param {number} [facts.line] Where in that value, from 1.
   * @param {number} [facts.column]
   */
  constructor(message, { passing = false, code, pointer, line, column } = {}) {
    super(message);
    this.passing = passing;
    this.code = code;
    this.pointer = pointer;
    this.line = line;
    this.column = column;
  }
}

/** @param {unknown} error */
export const isPastLimit = (error) => error instanceof Problem && error.code === "limit_exceeded";

/** The limits that are counted in units that a player cannot see. */
const UNSEEN_LIMIT = /_(work|bytes|states|values|ms)$/;

/**
 * The service's reason, without the parts that only a programmer needs.
 * @param {{ detail: string, pointer?: string }} reply
 */
export function plainDetail({ detail, pointer }) {
  // In rules that a player typed, names must stay as they are spelled.
  const typed = /\/(rules|valid|state|constants|claim|edges|tokens|ground)\b/.test(pointer ?? "");
  return detail
    .replace(/ \(The limit `(\w+)` is (\d+)\.\)/, (_, name, value) =>
      UNSEEN_LIMIT.test(name) ? "" : ` The limit is ${grouped(value)}.`,
    )
    .replace(/`([^`]*)`/g, (_, name) => {
      const spaced = !typed && /^[a-z]+(_[a-z]+)+$/.test(name);
      return `“${spaced ? name.replaceAll("_", " ") : name}”`;
    });
}
