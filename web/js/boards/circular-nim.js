// Circular Nim: rings with gaps, and rows.

import { html, range, styled } from "../dom.js";
import { FIRST, numbered } from "../format.js";
import { pickingNeighbours } from "./neighbours.js";
import { line } from "./pieces.js";

/** @import { Board, Move, Position, Scene } from "../types.js" */
/** @typedef {Position & { circles: (number | string)[], rows: number[], max_take: number }} CircularNim */

/** @param {number | string} circle */
const slotCount = (circle) => (/^\d+$/.test(String(circle)) ? Number(circle) : `${circle}`.length);
/** @param {number | string} circle */
const picture = (circle) => (typeof circle === "number" && circle ? "o".repeat(circle) : circle);

/**
 * @param {Move} move
 * @param {Scene<CircularNim>} scene
 */
function touched({ circle, row, start, take }, { position: { circles } }) {
  const slots = range(Number(take)).map((index) => Number(start) + index);
  if (circle === undefined) return slots.map((slot) => `row:${row}:${slot}`);
  const count = slotCount(circles[Number(circle)] ?? 0);
  return slots.map((slot) => `circle:${circle}:${slot % count}`);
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
    const options = scene.moves.map((entry) => ({ entry, spots: touched(entry.move, scene) }));
    const { piece, buttons } = pickingNeighbours(scene, options, { noun: "token", verb: "Take" });
    /** @type {(id: string, name: string, slot: number) => HTMLElement} */
    const token = (id, name, slot) =>
      piece(id, `${name}, ${numbered("token", slot)}`, String(slot + FIRST));
    const rings = circles.map((circle, index) => {
      const name = numbered("Circle", index);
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
      const name = numbered("Row", index);
      const tokens = range(size).map((slot) => token(`row:${index}:${slot}`, name, slot));
      return line(name, size, tokens);
    });
    const longest = Math.max(1, ...scene.start.rows);
    return html(
      "div",
      { class: "circular" },
      rings.length > 0 && html("div", { class: "rings" }, ...rings),
      lines.length > 0 && styled(html("div", { class: "lines" }, ...lines), { longest }),
      buttons(),
    );
  },
};
