// The board is one tab stop: arrow keys move between its pieces, and focus survives a redraw.

import { byId } from "../dom.js";

const board = byId("board");
board.tabIndex = -1;

/** @param {ParentNode} parent */
const stops = (parent = board) => [...parent.querySelectorAll("button")].filter(isSpot);
/** @param {HTMLElement} element */
const isSpot = (element) => element.dataset.spot !== undefined;

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @template {Element} E
 * @param {E[]} elements
 * @param {{ x: number, y: number }} point
 */
export function nearest(elements, point) {
  const distances = elements.map(centre).map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
  return elements[distances.indexOf(Math.min(...distances))];
}

/** @param {Element | undefined} chosen */
function makeTabStop(chosen) {
  for (const stop of stops()) stop.tabIndex = stop === chosen ? 0 : -1;
}

/**
 * @param {HTMLButtonElement} from
 * @param {string} key
 */
function destination(from, key) {
  const all = stops();
  /** @param {number} step */
  const along = (step) => all.at((all.indexOf(from) + step) % all.length);
  /** @param {number} step */
  const across = (step) => {
    const groups = [...new Set(all.map((stop) => stop.closest("[data-group]")))];
    const index = groups.indexOf(from.closest("[data-group]"));
    const group = groups.at((index + step) % groups.length);
    return group && groups.length > 1 ? nearest(stops(group), centre(from)) : along(step);
  };
  if (key === "ArrowLeft") return along(-1);
  if (key === "ArrowRight") return along(1);
  if (key === "ArrowUp") return across(-1);
  if (key === "ArrowDown") return across(1);
  if (key === "Home") return all[0];
  return key === "End" ? all.at(-1) : undefined;
}

board.addEventListener("keydown", (event) => {
  const { target } = event;
  if (!(target instanceof HTMLButtonElement) || !isSpot(target)) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const next = destination(target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
board.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && isSpot(target)) makeTabStop(target);
});

export function focusBoard() {
  (stops()[0] ?? board.querySelector("input") ?? board).focus({ preventScroll: true });
}

/** Brings the table into view from its top, where it says whose move it is and if it is drawn. */
export function revealTable() {
  const table = byId("table");
  const fits = table.offsetHeight <= innerHeight;
  table.scrollIntoView({ block: fits ? "nearest" : "start" });
}

/**
 * Redraws the board. If it held the focus, the piece nearest to the old one takes it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const point = focused && board.contains(focused) ? centre(focused) : null;
  const typing = focused?.closest("#board form");
  redraw();
  makeTabStop(stops()[0]);
  if (!point) return;
  const next = (typing && board.querySelector("input")) ?? nearest(stops(), point) ?? board;
  next.focus({ preventScroll: true });
}

/** A held key would press a button many times, and a double click would play for the next player. */
export function ignoreRepeats() {
  /** @param {MouseEvent} event */
  function ignoreSecondClick(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    // Picking a token plays nothing.
    if (event.detail < 2 || !button || button.hasAttribute("aria-pressed")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  byId("table").addEventListener("click", ignoreSecondClick, { capture: true });
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLTextAreaElement;
    if (event.repeat && event.key === "Enter" && !typing) event.preventDefault();
  });
}
