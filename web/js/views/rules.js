// The rules above the table, with the position's own numbers in them.

import { byId, fill, html } from "../dom.js";
import { either, grouped, isCount, numbered } from "../format.js";
import { recipeOf } from "../recipes.js";
import { goal } from "./words.js";

/** @import { Match } from "../match.js" */
/** @import { Game, Position } from "../types.js" */

const MOST_PARTS = 12;

/**
 * "1 to `max_take`" reads "1 to 3", and "`takes`" reads "1, 3 or 4".
 * @param {string} text
 * @param {Record<string, unknown>} fields
 */
const filledIn = (text, fields) =>
  text.replace(/`(\w+)`/g, (_, name) => {
    const values = [fields[name]].flat();
    if (!values.every(isCount)) return name;
    return either.format(values.map((value) => grouped(String(value))));
  });

/**
 * @param {Position} position
 * @param {Game[]} games
 */
function rulesOf(position, games) {
  if (position.min_take !== undefined || (position.game === "nim" && position.max_take)) {
    const [least, most] = [position.min_take ?? 1, position.max_take].map(
      (count) => count && grouped(String(count)),
    );
    return `Take ${most ? `${least} to ${most}` : `at least ${least}`} tokens from one heap.`;
  }
  if (position.game === "twenty_one") {
    const text =
      "Add 1 to `max_step` to the total. The game is over once it reaches or passes `target`.";
    return filledIn(text, position);
  }
  return filledIn(games.find(({ game }) => game === position.game)?.rules ?? "", position);
}

/**
 * Rules of a player's own, as they were typed.
 * @param {Position} position
 */
function ownRules({ state, rules, constants = {}, valid, coins }) {
  if (typeof rules !== "string") return null;
  const named = Object.entries(constants ?? {}).map(
    ([name, value]) => `${name} = ${JSON.stringify(value)}`,
  );
  const lines = rules.includes("\n");
  return html(
    "span",
    {},
    "A move turns one heap ",
    html("code", {}, String(state)),
    " into ",
    html("code", { class: lines && "lines-of-code" }, rules),
    named.length > 0 && ` with ${named.join(", ")}`,
    (!lines || named.length > 0) && ".",
    ...(typeof valid === "string"
      ? [" Every heap must keep to ", html("code", {}, valid), "."]
      : []),
    coins === true &&
      " The heaps are the places of heads in a row of coins: two on one place cancel.",
  );
}

/**
 * @param {Position} position
 * @param {Game[]} games
 * @returns {HTMLElement | false}
 */
function partRules({ parts }, games) {
  if (!Array.isArray(parts)) return false;
  const items = parts.slice(0, MOST_PARTS).map((part, index) => {
    const title = games.find(({ game }) => game === part.game)?.title;
    const name = html("b", {}, `${numbered("Part", index)}, ${title}: `);
    return html("li", {}, name, ownRules(part) ?? rulesOf(part, games), partRules(part, games));
  });
  const more = parts.length - MOST_PARTS;
  return html("ul", {}, ...items, more > 0 && html("li", {}, `and ${grouped(more)} more`));
}

/** From two equal heaps, the solver's quickest answer to an addition is to take it back. */
const pokerLesson = () =>
  html(
    "p",
    {},
    "Adding cannot save a lost game. To see why, ",
    html("a", { href: "#game=poker_nim&heaps=3,3&left_cache=4" }, "start from two equal heaps"),
    " and press a +. The solver takes those beans straight back.",
  );

/**
 * @param {Match} match
 * @param {Game[]} games
 */
export function showRules(match, games) {
  const { position } = match.step.analysis;
  const recipe = recipeOf(position);
  fill(
    byId("rules"),
    html(
      "p",
      {},
      (recipe && filledIn(recipe.description, Object(position.constants))) ??
        ownRules(position) ??
        rulesOf(position, games),
      " ",
      html("strong", {}, goal(match.start)),
    ),
    partRules(position, games),
    position.game === "poker_nim" && !match.puzzle && pokerLesson(),
  );
}
