// Requests as JSON. `JSON.stringify` would throw at a bigint, and would silently change the request
// elsewhere: it writes NaN as null, a Set as {}, and 2 ** 60 as 1152921504606847000.

import { Refusal } from "./refusal.js";

/** How the API refuses a value in a body, and one among the query parameters. */
const KINDS = {
  body: { code: "invalid_position", title: "Invalid position", status: 422 },
  query: { code: "invalid_query", title: "Invalid query", status: 400 },
};

export const refusal = (place: keyof typeof KINDS, pointer: string, detail: string) =>
  new Refusal({ ...KINDS[place], detail, ...(pointer && { pointer }) });

/** One line of JSON that says exactly what `whole` does. */
export function toJson(whole: unknown, place: keyof typeof KINDS): string {
  const path: string[] = [];
  const parents: unknown[] = [whole];
  const refuse = (detail: string) => {
    const escaped = path.map((key) => "/" + key.replaceAll("~", "~0").replaceAll("/", "~1"));
    return refusal(place, escaped.join(""), detail);
  };

  function writeAt(key: string, value: unknown): string {
    path.push(key);
    if (parents.includes(value)) throw refuse("This value holds itself, so it has no end.");
    parents.push(value);
    const json = write(value);
    path.pop();
    parents.pop();
    return json;
  }

  function write(value: unknown): string {
    if (typeof value === "bigint") return String(value);
    if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
      throw refuse(
        Number.isFinite(value)
          ? `The number ${value} is past 2^53-1, so JavaScript may have rounded it. ` +
              "Give it as a bigint, such as 10n ** 18n, or as a string of digits."
          : `Expected a number, but found ${value}.`,
      );
    }
    if (typeof value === "function" || typeof value === "symbol" || value instanceof Promise) {
      throw refuse(
        `A request cannot hold a ${value instanceof Promise ? "promise" : typeof value}.`,
      );
    }
    if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
    if ("toJSON" in value && typeof value.toJSON === "function") return write(value.toJSON());
    if (Symbol.iterator in value && !(value instanceof Map)) {
      return `[${Array.from(value as Iterable<unknown>, (item, at) => writeAt(`${at}`, item))}]`;
    }
    const members = (value instanceof Map ? [...value] : Object.entries(value))
      .filter(([, member]) => member !== undefined)
      .map(([key, member]) => `${JSON.stringify(`${key}`)}:${writeAt(`${key}`, member)}`);
    return `{${members}}`;
  }

  return write(whole);
}
