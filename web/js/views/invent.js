// Puts the set-up form beside the table, with a menu of recipes, while a game is being invented.

import { byId, fill, find, html } from "../dom.js";
import { picked, recipeOf, recipes } from "../recipes.js";

/** @import { Match } from "../match.js" */
/** @import { Recipe } from "../types.js" */

const setup = find("setup", HTMLDetailsElement);

/** On a narrow screen the form is below the table. */
export function revealRules() {
  setup.open = true;
  const { bottom } = byId("field-rules").getBoundingClientRect();
  if (bottom > innerHeight) setup.scrollIntoView();
}

/** @param {(recipe: Recipe) => void} choose */
export function inventView(choose) {
  const menu = find("recipe", HTMLSelectElement);
  const home = setup.parentElement;
  let wasInventing = false;

  menu.addEventListener("change", () => {
    const recipe = recipes.find(({ name }) => name === menu.value);
    picked.name = menu.value;
    if (recipe) choose(recipe);
  });

  /** @param {Match} match */
  return function show({ start, puzzle, task }) {
    if (menu.length === 0) {
      const options = recipes.map(({ name, title }) => html("option", { value: name }, title));
      fill(menu, html("option", { value: "", disabled: "" }, "Your own rules"), ...options);
    }
    // While a choice loads, the menu keeps it, so that arrow keys can run down the list.
    if (!task.busy) menu.value = recipeOf(start)?.name ?? "";

    const inventing = start.game === "custom";
    if (inventing === wasInventing) return;
    wasInventing = inventing;
    (inventing ? byId("side") : home)?.prepend(setup);
    setup.open = inventing;
    if (inventing && !puzzle) find("pattern", HTMLDetailsElement).open = true;
    for (const part of setup.querySelectorAll("[data-inventing]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-inventing") !== String(inventing));
    }
  };
}
