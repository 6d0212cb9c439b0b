// The positions that games open with.

/** @import { Game } from "./types.js" */

const CORE = ["nim", "circular_nim", "twenty_one", "poker_nim", "northcott"];
/** @type {Record<string, object>} */
const STARTS = { circular_nim: { circles: [12] }, twenty_one: {} };

/** @param {string} game */
export const isCore = (game) => CORE.includes(game);

/** @param {Game} game */
export const startOf = ({ game, example }) => (STARTS[game] ? { game, ...STARTS[game] } : example);
