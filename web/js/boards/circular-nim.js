// Circular Nim: rings with gaps, and rows. A move is made by picking tokens, then confirming.

import { html, range, styled } from "../dom.js";
import { counted } from "../format.js";
import { line, star } from "./pieces.js";

/** @import { Board, Move, Position, Scene } from "../types.js" */
/** @typedef {Position & { circles: (number | string)[], rows: number[], max_take: number }} CircularNim */

/** @param {number | string} circle */
const slotCount = (circle) => (/^\d+$/.test(String(circle)) ? Number(circle) : `${circle}`.length);
/** @param {number | string} circle */
const picture = (circle) => (typeof circle === "number" && circle ? "o".repeat(circle) : circle);

/**
 * @param {Move} move
 * @param {CircularNim} position
 */
function touched({ circle, row, start, take }, { circles }) {
  const slots = range(Number(take)).map((index) => Number(start) + index);
  if (circle === undefined) return slots.map((slot) => `row:${row}:${slot}`);
  const count = slotCount(circles[Number(circle)] ?? 0);
  return slots.map((slot) => `circle:${circle}:${slot % count}`);
}

/**
 * Keeps the picked tokens equal to those of one listed move.
 * @param {Scene<CircularNim>} scene
 */
function picker(scene) {
  const options = scene.moves
    .map((entry) => ({ entry, spots: touched(entry.move, scene.position) }))
    .sort((a, b) => a.spots.length - b.spots.length);
  /** @param {string[]} spots */
  const smallestWith = (spots) =>
    options.find((option) => spots.every((spot) => option.spots.includes(spot)));
  /** @type {Map<string, HTMLElement>} */
  const tokens = new Map();
  const confirm = html("button", { type: "button", class: "primary confirm" });
  /** @type {(typeof options)[number] | undefined} */
  let picked;

  function mark() {
    for (const [id, token] of tokens) {
      token.setAttribute("aria-pressed", String(picked?.spots.includes(id) ?? false));
    }
    confirm.setAttribute("aria-disabled", String(!picked));
    confirm.textContent = picked ? `Take ${counted(picked.spots.length, "token")}` : "Take tokens";
    if (scene.hints && picked?.entry.wins) confirm.append(" (wins)");
  }

  /** @param {string} id */
  function toggle(id) {
    const held = picked?.spots ?? [];
    const rest = held.filter((spot) => spot !== id);
    if (rest.length === held.length) picked = smallestWith([...held, id]) ?? smallestWith([id]);
    else picked = rest.length > 0 ? smallestWith(rest) : undefined;
    // A token from the middle cannot be put back alone.
    if (held.includes(id) && picked?.spots.includes(id)) picked = undefined;
    mark();
  }

  /**
   * @param {string} id
   * @param {string} name
   * @param {number} slot
   */
  function token(id, name, slot) {
    const wins = options.filter(({ entry, spots }) => scene.hints && entry.wins && spots[0] === id);
    const takes = wins.map(({ spots }) => spots.length);
    const hint = takes.length > 0 ? `. Taking ${takes.join(" or ")} from here wins` : "";
    const button = html(
      "button",
      {
        type: "button",
        class: hint ? "token winning" : "token",
        "data-spot": id,
        "aria-label": `${name}, token ${slot}${hint}`,
        "aria-disabled": !scene.active && "true",
      },
      String(slot),
      hint && star(takes.join()),
    );
    if (scene.active) button.addEventListener("click", () => toggle(id));
    tokens.set(id, button);
    return button;
  }

  confirm.addEventListener("click", () => picked && scene.play(JSON.stringify(picked.entry.move)));
  return { token, confirm, mark };
}

/** @type {Board<CircularNim>} */
export const circularNim = {
  last: "token",
  instruction: "Pick neighbouring tokens, then take them.",
  hintKey: "A star says how many to take, counting up from that token.",
  fits: ({ circles, rows }) =>
    circles.length <= 4 &&
    circles.every((circle) => slotCount(circle) <= 30) &&
    rows.length <= 12 &&
    rows.every((size) => size <= 24),
  touched,
  drawn: (position) => ({ ...position, circles: position.circles.map(picture) }),

  draw(scene) {
    const { circles, rows } = scene.position;
    const { token, confirm, mark } = picker(scene);
    const rings = circles.map((circle, index) => {
      const name = `Circle ${index}`;
      const slots = [...(circle ? String(circle) : "")].map((held, slot) => {
        const id = `circle:${index}:${slot}`;
        return styled(held === "o" ? token(id, name, slot) : html("span", { class: "gap" }), {
          slot,
        });
      });
      const ring = html(
        "div",
        { class: "ring", role: "group", "aria-label": name, "data-group": "" },
        html("span", { class: "line-name" }, name),
        ...slots,
      );
      return styled(ring, { slots: Math.max(1, slots.length) });
    });
    const lines = rows.map((size, index) => {
      const name = `Row ${index}`;
      const tokens = range(size).map((slot) => token(`row:${index}:${slot}`, name, slot));
      return line(name, size, tokens);
    });
    mark();
    const longest = Math.max(1, ...scene.start.rows);
    return html(
      "div",
      { class: "circular" },
      rings.length > 0 && html("div", { class: "rings" }, ...rings),
      lines.length > 0 && styled(html("div", { class: "lines" }, ...lines), { longest }),
      !scene.step.analysis.game_over && confirm,
    );
  },
};
