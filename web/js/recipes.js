// The service's named games. A position spells its rules out, so its recipe is found by them.

/** @import { Position, Recipe } from "./types.js" */

/** @type {Recipe[]} Filled once, when the catalogue arrives. */
export const recipes = [];

/**
 * The same rules without a recipe's `valid` or `coins` are another game.
 * @param {Position} position
 */
export const recipeOf = ({ rules, valid, coins }) =>
  recipes.find((it) => it.rules === rules && it.valid === valid && it.coins === coins);
