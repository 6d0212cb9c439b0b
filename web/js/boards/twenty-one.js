// 21: a track of numbers.

import { html, range } from "../dom.js";
import { roughTotal } from "../format.js";
import { spot } from "./pieces.js";

/** @import { Board, Position, Scene } from "../types.js" */
/** @typedef {Position & { total: number, target: number, max_step: number }} TwentyOne */

/**
 * @param {Scene<TwentyOne>} scene
 * @param {number} number
 */
function square(scene, number) {
  const { total, target, play } = scene.position;
  const said = scene.history.find(({ entry }) => entry.say === number);
  const safe = scene.hints && scene.step.analysis.explanation.safe_numbers?.includes(number);
  const goal = number >= target && (play === "misere" ? "loses" : "wins");
  const note = said?.player.replace("Player ", "P") ?? (goal || (safe && "safe"));
  const looks = [
    "number",
    number < total && "passed",
    number >= target && "target",
    said && `seat-${said.seat}`,
    safe && "safe",
  ];
  const entry = scene.moves.find(({ say }) => say === number);
  return spot(
    scene,
    { id: String(number), look: looks.filter(Boolean).join(" "), entry },
    number === total && html("span", { class: "marker", "data-piece": "total" }),
    html("b", {}, String(number)),
    note && html("small", {}, ` ${note}`),
  );
}

/** @type {Board<TwentyOne>} */
export const twentyOne = {
  last: "number",
  instruction: "Pick the number to count up to.",
  hintKey: "Pick a number with a star, and keep to the safe ones.",
  fits: ({ total, target, max_step }) => total <= 120 && roughTotal([target, max_step]) <= 120,
  touched: ({ add }, { position }) =>
    range(Number(add)).map((index) => String(position.total + index + 1)),

  draw(scene) {
    const { total, target } = scene.position;
    const end = Math.max(total, target, ...scene.moves.map(({ say }) => Number(say)));
    const label = `The total is ${total} and the target is ${target}`;
    return html(
      "div",
      { class: "track", role: "group", "aria-label": label },
      ...range(end + 1).map((number) => square(scene, number)),
    );
  },
};
