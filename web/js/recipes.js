// The service's named games. A position spells its rules out, so its recipe is found by them.

/** @import { Position, Recipe } from "./types.js" */

/** @type {Recipe[]} Filled when the catalogue arrives. */
export const recipes = [];

/** The name of the recipe that was last picked from the menu. */
export const picked = { name: "" };

/**
 * The same rules without a recipe's `valid` or `coins` are another game. Nimble's rules are
 * those of plain Nim, so they mean Nimble only to someone who has picked it.
 * @param {Position} position
 */
export const recipeOf = ({ rules, valid, coins }) =>
  recipes
    .filter(({ name }) => name !== "nimble" || name === picked.name)
    .find((it) => it.rules === rules && it.valid === valid && it.coins === coins);

/** @param {Position} position */
export const isChomp = (position) => recipeOf(position)?.name === "chomp";

/**
 * Whether a heap lists the squares of coins that slide.
 * @param {Position} position
 */
export const slides = (position) =>
  ["silver_dollar", "welter"].includes(recipeOf(position)?.name ?? "");
