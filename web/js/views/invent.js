// Makes the set-up form a workshop while the game is one of the player's own.

import { byId, fill, find, html } from "../dom.js";

/** @import { Position, Recipe } from "../types.js" */

/** @param {(recipe: Recipe) => void} choose */
export function inventView(choose) {
  const setup = find("setup", HTMLDetailsElement);
  const menu = find("recipe", HTMLSelectElement);
  const home = setup.parentElement;
  /** @type {Recipe[]} */
  let listed = [];
  let wasInventing = false;

  menu.addEventListener("change", () => {
    const recipe = listed.find(({ name }) => name === menu.value);
    if (recipe) choose(recipe);
  });

  /**
   * @param {Position} start
   * @param {{ recipes: Recipe[], recipe: Recipe | undefined }} choice
   * @param {boolean} busy
   */
  return function show(start, { recipes, recipe }, busy) {
    if (recipes !== listed) {
      listed = recipes;
      const options = recipes.map(({ name, title }) => html("option", { value: name }, title));
      fill(menu, html("option", { value: "", disabled: "" }, "Your own rules"), ...options);
    }
    // While a choice loads, the menu keeps it, so that arrow keys can run down the list.
    if (!busy) menu.value = recipe?.name ?? "";

    const inventing = start.game === "custom";
    if (inventing === wasInventing) return;
    wasInventing = inventing;
    (inventing ? byId("side") : home)?.prepend(setup);
    setup.open = inventing;
    if (inventing) find("pattern", HTMLDetailsElement).open = true;
    for (const part of setup.querySelectorAll("[data-inventing]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-inventing") !== String(inventing));
    }
  };
}
