import { grouped, titled } from "./format.js";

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
   * @param {string} [facts.why_no_proof] The prover's reason, if it was tried.
   */
  constructor(message, { passing = false, code, pointer, line, column, why_no_proof } = {}) {
    super(message);
    this.passing = passing;
    this.code = code;
    this.pointer = pointer;
    this.line = line;
    this.column = column;
    this.whyNoProof = why_no_proof && plainDetail({ detail: why_no_proof });
  }
}

/** @param {unknown} error */
export const isPastLimit = (error) => error instanceof Problem && error.code === "limit_exceeded";

/** Advice writes a heap of several counts as JSON does, and the page in round brackets. */
const JSON_HEAP = /`\[\[([\d, ]+)\]\]`/g;
/** The limits that are counted in units that a player cannot see. */
const UNSEEN_LIMIT = /_(work|bytes|states|values|ms)$/;

/**
 * The service's sentence with "guess" for its "claim". What it quotes stays as it is spelled.
 * @param {string} sentence
 */
export const aboutGuess = (sentence) =>
  sentence
    .replace(/`strategy` can try to prove it as a `claim`/, "test it as a guess under The pattern")
    .replace(/`claim`|“[^”]*”|`[^`]*`|\bclaim\b/g, (found) =>
      found === "claim" ? "guess" : found === "`claim`" ? "your guess" : found,
    );

/**
 * The service's reason, without the parts that only a programmer needs.
 * @param {{ detail: string }} reply
 */
export const plainDetail = ({ detail }) =>
  aboutGuess(detail)
    .replace(/ \(The limit `(\w+)` is (\d+)\.\)/, (_, name, value) =>
      UNSEEN_LIMIT.test(name) ? "" : ` The limit is ${grouped(value)}.`,
    )
    .replace(/\bset `(passes|coins)` to `true`/, (_, name) => `tick ${titled(name)} under More`)
    .replace(JSON_HEAP, "`($1)`")
    .replace(/`([^`]*)`/g, "“$1”");
