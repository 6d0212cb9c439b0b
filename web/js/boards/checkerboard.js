import { html, styled } from "../dom.js";

/**
 * Squares in ranks, with a coordinate beside each rank and under each file.
 * @param {{ label: string, coordinate: number, squares: HTMLElement[] }[]} ranks
 * @param {number[]} files
 */
export function checkerboard(ranks, files) {
  /** @param {number} number */
  const mark = (number) =>
    html("span", { class: "coordinate", "aria-hidden": "true" }, `${number}`);
  const board = html(
    "div",
    { class: "checkerboard" },
    ...ranks.map(({ label, coordinate, squares }) =>
      html(
        "div",
        { class: "rank", role: "group", "aria-label": label, "data-group": "" },
        mark(coordinate),
        ...squares,
      ),
    ),
    html("div", { class: "rank" }, html("span"), ...files.map(mark)),
  );
  return styled(board, { width: files.length, height: ranks.length });
}
