// Staircase Nim: tokens stacked on steps.

import { html, range, styled } from "../dom.js";
import { numbered, roughTotal } from "../format.js";
import { findMove, spot } from "./pieces.js";

/** @import { Board, Position } from "../types.js" */

/** @type {Board<Position & { steps: number[] }>} */
export const staircase = {
  last: "token",
  instruction: "Pick a token to move it, and those above it, down one step.",
  hintKey: "Pick a token with a star.",
  fits: ({ steps }) => steps.length <= 7 && roughTotal(steps) <= 24,

  touched({ step, take }, { position }) {
    const size = position.steps[Number(step)] ?? 0;
    return range(Number(take)).map((index) => `${step}:${size - 1 - index}`);
  },

  draw(scene) {
    const steps = scene.position.steps.map((size, step) => {
      const name = numbered("Step", step);
      const tokens = range(size).map((index) => {
        const entry = findMove(scene, { step, take: size - index });
        return spot(scene, { id: `${step}:${index}`, look: "token", entry });
      });
      const stair = html(
        "div",
        { class: "stair", role: "group", "aria-label": `${name}: ${size}`, "data-group": "" },
        html("div", { class: "pieces" }, ...tokens),
        html("span", { class: "line-name" }, name, html("b", {}, String(size))),
      );
      return styled(stair, { step });
    });
    return styled(html("div", { class: "stairs" }, ...steps), { steps: Math.max(1, steps.length) });
  },
};
