// Links such as #game=nim&heaps=3,4,5. People keep them, so every old link must go on opening.

/** @import { Fields } from "./fields.js" */

/**
 * @param {string} fragment With its "#", or empty.
 * @returns {Fields}
 */
export const readLink = (fragment) => [...new URLSearchParams(fragment.slice(1))];

/** @param {Fields} fields */
export const writeLink = (fields) =>
  `#${new URLSearchParams(fields).toString().replaceAll("%2C", ",")}`;
