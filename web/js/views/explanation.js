// Why the position is won or lost: the service's sentences, and the nim-sum in binary columns.

import { byId, fill, html } from "../dom.js";
import { counted, grouped, titled } from "../format.js";
import { reason, result } from "./words.js";

/** @import { Match } from "../match.js" */
/** @import { Count, Explanation, NimSum } from "../types.js" */

/**
 * "4s", or a power of two where the number would make its column too wide.
 * @param {Count} place
 */
function placeName(place) {
  const power = BigInt(place).toString(2).length - 1;
  return power < 8 ? [`${place}s`] : ["2", html("sup", {}, String(power))];
}

/**
 * @param {Explanation} explanation
 * @param {NimSum} sum
 */
function binaryColumns({ parts, parts_omitted }, { value, columns }) {
  const sized = parts.some(({ size, value }) => size !== null && size !== value);
  const leading = sized ? 3 : 2;
  /** @param {(column: NimSum["columns"][number]) => HTMLElement} cell */
  const across = (cell) =>
    columns.map((column) => {
      const element = cell(column);
      element.classList.toggle("odd", column.odd);
      return element;
    });
  /**
   * @param {string} label
   * @param {Count} number
   * @param {Count | null} size
   */
  const row = (label, number, size) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, titled(label)),
      sized && html("td", {}, size !== null && grouped(size)),
      html("td", {}, grouped(number)),
      ...across(({ place }) => {
        const set = (BigInt(number) & BigInt(place)) !== 0n;
        return html("td", {}, html("span", { class: set ? "bit one" : "bit" }, set ? "1" : "0"));
      }),
    );

  const head = html(
    "tr",
    {},
    html("td"),
    sized && html("th", { scope: "col" }, "Size"),
    html("th", { scope: "col" }, "Value"),
    ...across(({ place }) => html("th", { scope: "col" }, ...placeName(place))),
  );
  const omitted = html(
    "td",
    { colspan: leading + columns.length },
    `and ${grouped(parts_omitted)} more`,
  );
  const parity = html(
    "tr",
    { class: "parity" },
    html("th", { scope: "row", colspan: leading }, "Ones in the column"),
    ...across(({ odd }) => html("td", {}, odd ? "odd" : "even")),
  );
  const table = html(
    "table",
    { class: "bits" },
    html("thead", {}, head),
    html(
      "tbody",
      {},
      ...parts.map((part) => row(part.label, part.value, part.size)),
      parts_omitted > 0 && html("tr", {}, omitted),
    ),
    html("tfoot", {}, parity, row("Nim-sum", value, null)),
  );
  const label = "The nim-sum in binary columns";
  return html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, table);
}

/**
 * @param {string} term
 * @param {string} value
 */
const fact = (term, value) => html("div", {}, html("dt", {}, term), html("dd", {}, value));

/** @param {Match} match */
export function showExplanation(match) {
  const { summary, explanation, grundy, remoteness, game_over } = match.step.analysis;
  if (game_over) {
    const verdict = html("p", { class: "verdict" }, result(match));
    return fill(byId("explanation"), verdict, html("p", {}, reason(match)));
  }
  const { nim_sum, sentences } = explanation;
  fill(
    byId("explanation"),
    html("p", { class: "verdict" }, summary),
    nim_sum && nim_sum.columns.length > 0 && binaryColumns(explanation, nim_sum),
    ...sentences.map((sentence) => html("p", {}, sentence)),
    html(
      "dl",
      { class: "facts" },
      grundy !== null && fact("Grundy value (0 means lost)", grouped(grundy)),
      remoteness !== null && fact("Best play lasts", counted(remoteness, "move")),
    ),
  );
}
