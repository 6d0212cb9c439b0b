// The parts that several boards are made of.

import { html, range } from "../dom.js";
import { counted } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Entry, Move, Scene, Step } from "../types.js" */
/** @typedef {Omit<Scene, "position" | "start">} AnyScene */

/**
 * The listed move with these values, if there is one.
 * @param {AnyScene} scene
 * @param {Move} wanted
 */
export const findMove = (scene, wanted) =>
  scene.moves.find(({ move }) => Object.keys(wanted).every((key) => move[key] === wanted[key]));

/** The mark of a winning move. */
export const star = (text = "") =>
  html("span", { class: "star", "aria-hidden": "true", "data-text": text });

/**
 * Whether a move wins, but only goes round a cycle or can be taken back. In misère play, a move
 * that can be taken back may be the way to win.
 * @param {Step} step
 * @param {Entry} entry
 */
export const stalls = ({ analysis }, entry) =>
  entry.stalls || (entry.wins && entry.reversible && !analysis.best_move?.reversible);

/**
 * How a move is marked while hints are on: a star if it wins, and = if it keeps a win or a draw
 * but brings the end no nearer.
 * @param {AnyScene} scene
 * @param {Entry} entry
 */
export function hintFor({ hints, step }, entry) {
  const { wins, draws } = entry;
  if (!hints || !(wins || (draws && step.analysis.outcome === "D"))) return null;
  if (wins && !stalls(step, entry)) return { mark: star(), words: "Winning move.", wins };
  const mark = html("span", { class: "star stall", "aria-hidden": "true" });
  return { mark, words: wins ? "Keeps the win, but only stalls." : "Keeps the draw.", wins: false };
}

/**
 * A place on the board: a button if a move is made by choosing it.
 * @param {AnyScene} scene
 * @param {{ id: string, look: string, entry: Entry | undefined }} place
 * @param {Child[]} children
 */
export function spot(scene, { id, look, entry }, ...children) {
  const attributes = { class: look, "data-spot": id };
  if (!entry) return html("span", attributes, ...children);
  const hint = hintFor(scene, entry);
  const button = html("button", { ...attributes, type: "button" }, ...children, hint?.mark);
  // The name holds what is written on the button, so that voice control can find it.
  const words = new Set([button.textContent, entry.text, hint?.words]);
  button.setAttribute("aria-label", [...words].filter(Boolean).join(" "));
  button.classList.toggle("winning", hint?.wins ?? false);
  scene.offer(button, entry);
  return button;
}

/**
 * A labelled line of pieces.
 * @param {string} name
 * @param {number} size
 * @param {Child[]} pieces
 */
export const line = (name, size, pieces) =>
  html(
    "div",
    { class: "line", role: "group", "aria-label": `${name}: ${size}`, "data-group": "" },
    html("span", { class: "line-name" }, name, html("b", {}, String(size))),
    html("div", { class: "pieces" }, ...pieces),
  );

/**
 * A heap's pieces. Choosing one takes it and all those after it.
 * @param {AnyScene} scene
 * @param {{ heap: number, size: number, look: string }} heap
 */
export const takeable = (scene, { heap, size, look }) =>
  range(size).map((index) => {
    const entry = findMove(scene, { heap, take: size - index });
    return spot(scene, { id: `${heap}:${index}`, look, entry });
  });

/**
 * The places of a heap that a move empties or fills.
 * @param {Move} move
 * @param {{ position: { heaps: number[] } }} scene
 */
export function touchedInHeap({ heap, take, add }, { position: { heaps } }) {
  const first = (heaps[Number(heap)] ?? 0) - Number(take ?? 0);
  return range(Number(take ?? add)).map((index) => `${heap}:${first + index}`);
}

/**
 * Pieces that are only looked at.
 * @param {number} size
 * @param {string} noun
 */
export const pile = (size, noun) =>
  html(
    "div",
    { class: "pile", role: "img", "aria-label": counted(size, noun) },
    ...range(size).map(() => html("span", { class: noun })),
  );
