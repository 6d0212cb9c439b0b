import { byId, fill, html } from "../dom.js";
import { namedTurns } from "./words.js";

/** @import { Match } from "../match.js" */

/** @param {Match} match */
export function showHistory(match) {
  const history = namedTurns(match);
  const list = byId("history");
  const grew = history.length > list.childElementCount;
  const items = history.map(({ entry, player }, index) =>
    html(
      "li",
      { class: entry.mistake ? "thrown-away" : false },
      html("strong", {}, `${player}: `),
      entry.text,
      entry.mistake &&
        html(
          "p",
          {},
          html("strong", {}, `Threw away the ${entry.better?.draws ? "draw" : "win"}. `),
          // The first move of a puzzle may be tried again.
          entry.better && !(match.puzzle && index === 0) && `Better: ${entry.better.text}`,
        ),
    ),
  );
  const { scrollTop } = list;
  fill(list, ...items);
  list.hidden = items.length === 0;
  byId("no-history").hidden = items.length > 0;
  list.scrollTop = grew ? list.scrollHeight : scrollTop;
}
