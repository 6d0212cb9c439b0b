// The rules above the table, with the position's own numbers in them.

import { byId, fill, html } from "../dom.js";
import { grouped, isCount, numbered } from "../format.js";
import { goal } from "./words.js";

/** @import { Match } from "../match.js" */
/** @import { Game, Position } from "../types.js" */

const MOST_PARTS = 12;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/**
 * "1 to `max_take`" reads "1 to 3", and "`takes`" reads "1, 3 or 4".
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
  const { rules = "" } = games.find(({ game }) => game === position.game) ?? {};
  return rules.replace(/`(\w+)`/g, (_, name) => {
    const values = [position[name]].flat();
    if (!values.every(isCount)) return name.replaceAll("_", " ");
    return either.format(values.map((value) => grouped(String(value))));
  });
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
    return html("li", {}, name, rulesOf(part, games), partRules(part, games));
  });
  return html("ul", {}, ...items);
}

/**
 * @param {Match} match
 * @param {Game[]} games
 */
export function showRules(match, games) {
  const { position } = match.step.analysis;
  fill(
    byId("rules"),
    html("p", {}, rulesOf(position, games), " ", html("strong", {}, goal(match.start))),
    partRules(position, games),
  );
}
