// Draws who wins a game of two numbers: a square for each pair, filled where the mover loses.

import { html, range, svg } from "../dom.js";
import { heapText } from "../format.js";

/** @import { Outcome } from "../types.js" */

const MARGIN = { left: 44, right: 6, bottom: 40, top: 4 };
const WIDEST = 440;
const LOOKS = { N: "won", P: "lost", D: "drawn" };

/**
 * @param {{ x: number, y: number, outcome: Outcome | undefined }[]} answers
 * @param {object} about
 * @param {number[]} about.held The counts after those two, which are the same in every square.
 * @param {string[]} about.names What the two numbers are called.
 * @param {unknown} about.shared The game's shared numbers, if it has any.
 * @param {number} room In pixels.
 */
export function grid(answers, { held, names: [across = "", up = ""], shared }, room) {
  const cells = answers.map(({ x, y, outcome }) => ({
    x,
    y,
    look: outcome ? LOOKS[outcome] : "blank",
  }));
  /** @param {string} look */
  const has = (look) => cells.some((cell) => cell.look === look);
  const size = 1 + Math.max(0, ...cells.flatMap(({ x, y }) => [x, y]));
  const width = Math.min(room, WIDEST);
  const pitch = (width - MARGIN.left - MARGIN.right) / size;
  const floor = MARGIN.top + size * pitch;
  const height = floor + MARGIN.bottom;
  /** @param {number} x */
  const left = (x) => MARGIN.left + x * pitch;
  /** @param {number} y */
  const top = (y) => floor - (y + 1) * pitch;

  const squares = cells.map(({ x, y, look }) =>
    svg(
      "rect",
      {
        class: `cell ${look}`,
        x: left(x),
        y: top(y),
        width: pitch - 1,
        height: pitch - 1,
      },
      svg(
        "title",
        {},
        `${heapText([x, y, ...held])} ${look === "blank" ? "has no answer" : `is ${look} for the player to move`}.`,
      ),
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
  const lost = cells.filter((cell) => cell.look === "lost").slice(0, 8);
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
      html("strong", {}, "A red square is lost for the player to move."),
      shared
        ? " A move that changes the shared numbers leads off this grid."
        : " With nothing else on the table, the way to win is to move to one.",
      has("drawn") && " A grey square is drawn.",
      has("blank") && " The grid is blank where the solver has no answer for these rules.",
    ),
  ];
}

/**
 * An SVG file as an address. In an image, nothing in it can run.
 * @param {string} file
 */
export const dataUrl = (file) => `data:image/svg+xml,${encodeURIComponent(file)}`;

/**
 * @param {string} file The service's picture of the lost pairs.
 * @param {number} side
 */
export const largeGrid = (file, side) => [
  html("img", { src: dataUrl(file), alt: `Lost pairs, with both counts below ${side}` }),
  html("figcaption", {}, html("strong", {}, "Each mark is lost for the player to move.")),
];
