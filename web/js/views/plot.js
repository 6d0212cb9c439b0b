// Draws a Grundy sequence: a dot for each heap size, with the period bracketed and banded.

import { html, range, svg } from "../dom.js";
import { counted, grouped, titled } from "../format.js";

/** @import { Count } from "../types.js" */
/** @typedef {number | "won" | "drawn" | "blank"} Value A Grundy value, or what is known without one. */
/** @typedef {{ values: Value[], period: Count | null, preperiod: number | null }} Sequence */

const HEIGHT = 240;
const MARGIN = { top: 34, right: 14, bottom: 38, left: 46 };
/** Bands narrower than this many pixels would blur together, so only the first is drawn. */
const NARROWEST_BAND = 6;

/**
 * Round numbers from 0 to `largest`.
 * @param {number} largest
 * @param {number} most
 */
function ticks(largest, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(largest / most)));
  const step = power * ([1, 2, 5].find((factor) => largest / (power * factor) <= most) ?? 10);
  return range(Math.floor(largest / step) + 1).map((index) => index * step);
}

/** @param {Sequence} sequence */
function periodInWords({ values, period, preperiod }) {
  if (period === null || preperiod === null) return "No period is proved for these values.";
  const unseen = preperiod + Number(period) > values.length ? " Plot more sizes to see it." : "";
  const every = counted(period, "size");
  return `From size ${grouped(preperiod)} on, the values repeat every ${every}, for ever.${unseen}`;
}

/**
 * @param {Sequence} sequence
 * @param {(size: number) => number} x
 */
function periodMarks({ values, period, preperiod }, x) {
  if (period === null || preperiod === null || preperiod >= values.length) return [];
  /** @param {number} repeats */
  const edge = (repeats) => x(Math.min(preperiod + repeats * Number(period), values.length) - 0.5);
  const repeats = Math.ceil((values.length - preperiod) / Number(period));
  const count = edge(1) - edge(0) < NARROWEST_BAND ? 1 : Math.ceil(repeats / 2);
  const top = MARGIN.top - 8;
  const bands = range(count).map((index) =>
    svg("rect", {
      class: "band",
      x: edge(2 * index),
      width: edge(2 * index + 1) - edge(2 * index),
      y: top,
      height: HEIGHT - MARGIN.bottom - top,
    }),
  );
  const late = preperiod > values.length / 2;
  const place = { x: edge(late ? 1 : 0), y: top - 12, "text-anchor": late ? "end" : "start" };
  return [
    ...bands,
    svg("path", { class: "bracket", d: `M${edge(0)} ${top}v-6H${edge(1)}v6` }),
    svg("text", { class: "period", ...place }, `period ${grouped(period)}`),
  ];
}

/**
 * @param {Sequence} sequence
 * @param {{ noun: string, note?: string }} measure What a size is the size of.
 * @param {number} width In pixels, so that labels keep their size on a phone.
 */
export function plot(sequence, { noun, note }, width) {
  const { values } = sequence;
  // A heap that is won or drawn may have no known value. Those go above the rest.
  const [won, drawn] = [values.includes("won"), values.includes("drawn")];
  const known = Math.max(1, ...values.filter((value) => typeof value === "number"));
  const largest = won || drawn ? known * 1.2 : known;
  const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const pitch = (right - MARGIN.left) / values.length;
  /** @param {number} size */
  const x = (size) => MARGIN.left + (size + 0.5) * pitch;
  /** @param {number} value */
  const y = (value) => floor - 6 - (value / largest) * (floor - 6 - MARGIN.top);
  const r = Math.max(1.1, Math.min(4, 1.3 * Math.sqrt(pitch)));

  const levels = ticks(known, 5).flatMap((value) => [
    svg("path", { class: "grid", d: `M${MARGIN.left} ${y(value)}H${right}` }),
    svg("text", { x: MARGIN.left - 8, y: y(value) + 4, "text-anchor": "end" }, grouped(value)),
  ]);
  const sizes = ticks(values.length - 1, width / 70).map((size) =>
    svg("text", { x: x(size), y: floor + 16, "text-anchor": "middle" }, grouped(size)),
  );
  const dots = values.flatMap((value, size) => {
    if (value === "blank") return [];
    const valued = typeof value === "number";
    const look = valued ? (value === 0 ? "dot zero" : "dot") : `dot ${value}`;
    const outcome = valued ? (value === 0 ? "lost" : "won") : value;
    const verdict = `is ${outcome} for the player to move${valued ? `, with the value ${grouped(value)}` : ""}`;
    return svg(
      "circle",
      { class: look, cx: x(size), cy: y(valued ? value : largest), r: value === 0 ? r + 1 : r },
      svg("title", {}, `${titled(noun)} ${grouped(size)} ${verdict}.`),
    );
  });
  const first = values.slice(0, 20);
  const label = `Grundy values by ${noun}, starting ${first.join(", ")}`;
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label },
      ...periodMarks(sequence, x),
      ...levels,
      ...sizes,
      svg("text", { x: (MARGIN.left + right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, noun),
      ...dots,
    ),
    html(
      "figcaption",
      {},
      html("strong", {}, periodInWords(sequence)),
      " Each dot is a Grundy value. A hollow dot is a 0: a loss for the player to move.",
      won && " A grey dot at the top is a win whose value is not known.",
      drawn && " A gold dot at the top is a draw.",
      values.includes("blank") &&
        " There is no dot where the solver has no answer for these rules.",
      note && ` ${note}`,
    ),
  ];
}
