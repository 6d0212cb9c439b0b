// What the tab keeps across a reload, and a link should not carry: hints and typing.

/** @type {Map<string, unknown>} Serves until a reload where the browser refuses storage. */
const kept = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  if (kept.has(key)) return /** @type {T} */ (kept.get(key));
  try {
    return JSON.parse(sessionStorage.getItem(`nim-playground.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  kept.set(key, value);
  try {
    sessionStorage.setItem(`nim-playground.${key}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or full.
  }
}
