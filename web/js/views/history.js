import { byId, fill, html } from "../dom.js";

/** @import { Match } from "../match.js" */

/** @param {Match} match */
export function showHistory({ history }) {
  const list = byId("history");
  const grew = history.length > list.childElementCount;
  const items = history.map(({ entry, player, missed }) =>
    html(
      "li",
      { class: missed ? "thrown-away" : false },
      html("strong", {}, `${player}: `),
      entry.text,
      missed && html("p", {}, html("strong", {}, "Threw away the win. "), `Better: ${missed.text}`),
    ),
  );
  const { scrollTop } = list;
  fill(list, ...items);
  list.hidden = items.length === 0;
  byId("no-history").hidden = items.length > 0;
  list.scrollTop = grew ? list.scrollHeight : scrollTop;
}
