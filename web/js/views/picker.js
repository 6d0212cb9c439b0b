// The row of games: a button for each core game and for inventing one, and a menu of the rest.

import { byId, fill, html } from "../dom.js";
import { isCore } from "../starts.js";

/** @import { Game } from "../types.js" */

/** @param {string} game */
const hasTab = (game) => isCore(game) || game === "custom";

/** @param {(game: Game) => void} choose */
export function pickerView(choose) {
  const picker = byId("picker");
  const menu = html("select", { "aria-label": "More games" });

  /** @param {Game} game */
  function tab(game) {
    const button = html(
      "button",
      { type: "button", value: game.game },
      html("img", { src: `assets/icons/${game.game}.svg`, alt: "", width: 28, height: 28 }),
      game.game === "custom" ? "Invent a game" : game.title,
    );
    button.addEventListener("click", () => choose(game));
    return button;
  }

  /** @param {Game[]} games */
  function build(games) {
    const others = games.filter(({ game }) => !hasTab(game));
    fill(
      menu,
      html("option", { value: "", disabled: "" }, "More games"),
      ...others.map(({ game, title }) => html("option", { value: game }, title)),
    );
    menu.addEventListener("change", () => {
      const game = others.find(({ game }) => game === menu.value);
      if (game) choose(game);
    });
    fill(picker, ...games.filter(({ game }) => hasTab(game)).map(tab), menu);
  }

  /**
   * @param {Game[]} games
   * @param {Game | undefined} current
   */
  return function show(games, current) {
    if (games.length > 0 && !menu.isConnected) build(games);
    for (const button of picker.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.value === current?.game));
    }
    // While a choice loads, the menu keeps it, so that arrow keys can run down the list.
    if (byId("game").getAttribute("aria-busy") === "true" && current) return;
    menu.value = current && !hasTab(current.game) ? current.game : "";
    menu.setAttribute("aria-current", String(menu.value !== ""));
  };
}
