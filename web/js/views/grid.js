// Draws who wins a game of two numbers: a square for each pair, filled where the mover loses.

import { html, range, svg } from "../dom.js";

/** @import { Found } from "../types.js" */

const MARGIN = { left: 44, right: 6, bottom: 40, top: 4 };
const WIDEST = 440;

/**
 * @param {Found[]} found Positions whose heaps hold two numbers between them.
 * @param {string[]} names What the two numbers are called.
 * @param {number} room In pixels.
 */
export function grid(found, [across = "", up = ""], room) {
  const cells = found.map(({ position, outcome }) => {
    const [x = 0, y = 0] = /** @type {number[]} */ ([position.heaps].flat(2));
    return { x, y, lost: outcome === "P" };
  });
  const size = 1 + Math.max(0, ...cells.flatMap(({ x, y }) => [x, y]));
  const width = Math.min(room, WIDEST);
  const pitch = (width - MARGIN.left - MARGIN.right) / size;
  const floor = MARGIN.top + size * pitch;
  const height = floor + MARGIN.bottom;
  /** @param {number} x */
  const left = (x) => MARGIN.left + x * pitch;
  /** @param {number} y */
  const top = (y) => floor - (y + 1) * pitch;

  const squares = cells.map(({ x, y, lost }) =>
    svg(
      "rect",
      {
        class: lost ? "cell lost" : "cell",
        x: left(x),
        y: top(y),
        width: pitch - 1,
        height: pitch - 1,
      },
      svg("title", {}, `(${x}, ${y}) is ${lost ? "lost" : "won"}`),
    ),
  );
  const ticks = range(size)
    .filter((number) => number % 5 === 0)
    .flatMap((number) => [
      svg("text", { x: left(number + 0.5), y: floor + 14, "text-anchor": "middle" }, `${number}`),
      svg(
        "text",
        { x: MARGIN.left - 6, y: top(number - 0.5) + 4, "text-anchor": "end" },
        `${number}`,
      ),
    ]);
  const lost = cells.filter((cell) => cell.lost).slice(0, 8);
  const label = `Lost pairs, starting ${lost.map(({ x, y }) => `(${x}, ${y})`).join(", ") || "nowhere"}`;
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": label },
      ...squares,
      ...ticks,
      svg("text", { x: left(size / 2), y: height - 6, "text-anchor": "middle" }, across),
      svg(
        "text",
        { transform: `translate(12 ${floor / 2}) rotate(-90)`, "text-anchor": "middle" },
        up,
      ),
    ),
    html(
      "figcaption",
      {},
      html("strong", {}, "A filled square is lost for the player to move."),
      " With nothing else on the table, the way to win is to move to one.",
    ),
  ];
}
