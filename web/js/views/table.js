// The table: draws the board, and previews the move under the pointer.

import { boardAt } from "../boards/index.js";
import { byId, fill } from "../dom.js";
import { sharedText } from "../format.js";
import { focusBoard, keepingFocus } from "./focus.js";
import { listHints } from "./hints.js";
import { sliding } from "./motion.js";
import { namedTurns, reason, winner } from "./words.js";

/** @import { Match } from "../match.js" */
/** @import { Entry, Scene } from "../types.js" */

/** @param {Match} match */
export function tableView(match) {
  const [surface, caption, hintList] = [byId("board"), byId("caption"), byId("hint-list")];
  /** @type {unknown[]} */
  let drawnFrom = [];
  /** @type {Scene} */
  let scene;

  const board = () => boardAt(match.start, match.step);

  function restingCaption() {
    const { game_over, outcome } = match.step.analysis;
    const last = scene.history.at(-1);
    const drawn = outcome === "D" ? " Drawn with best play." : "";
    if (!last) return game_over ? reason(match) : board().instruction + drawn;
    const tip = winner(match)?.role === "solver" ? " Undo, and hints reveal its secret." : "";
    return `${last.player}: ${last.entry.text}${tip}${drawn}`;
  }

  /** @type {Scene["say"]} */
  function say(remark = "") {
    caption.textContent = remark || restingCaption();
    caption.classList.toggle("remark", remark !== "");
    byId("remark").textContent = remark;
    // In a short window a remark lies over the board, but it must not hide the button that confirms.
    const buttons = remark && surface.querySelector(".picks")?.getBoundingClientRect();
    const { top, bottom } = caption.getBoundingClientRect();
    if (buttons && buttons.top < bottom && buttons.bottom > top) scrollBy(0, buttons.bottom - top);
  }

  /** @param {Entry | null} entry */
  function preview(entry) {
    const touched = entry ? board().touched(entry.move, scene) : [];
    for (const spot of surface.querySelectorAll("[data-spot]")) {
      spot.classList.toggle("touched", touched.includes(spot.getAttribute("data-spot") ?? ""));
    }
    say();
    if (entry) caption.textContent = entry.text;
  }

  /** @type {Scene["offer"]} */
  function offer(button, entry) {
    if (!match.personToMove) {
      button.setAttribute("aria-disabled", "true");
      return;
    }
    // A real movement, so that a redraw under a resting pointer does not hide the solver's move.
    button.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType !== "touch") preview(entry);
    });
    button.addEventListener("focus", () => button.matches(":focus-visible") && preview(entry));
    for (const leaving of ["pointerleave", "blur"]) {
      // A redraw removes the button, and by then the caption tells of the new position.
      button.addEventListener(leaving, () => button.isConnected && preview(match.pointingAt));
    }
    button.addEventListener("click", () => match.play(JSON.stringify(entry.move)));
  }

  /** @param {boolean} hints */
  function draw(hints) {
    const { step } = match;
    scene = {
      position: step.analysis.position,
      start: match.start,
      step,
      moves: step.legal?.moves ?? [],
      history: namedTurns(match),
      draft: scene?.step === step ? scene.draft : { picks: [], typed: {} },
      hints: hints && match.personToMove,
      active: match.personToMove,
      offer,
      say,
      play: (move, mirrored) => match.play(move, mirrored),
    };
    const drawing = board().draw(scene);
    const { shared } = scene.position;
    byId("shared").textContent = shared ? `Now ${sharedText(shared)}.` : "";
    if (hintList.contains(document.activeElement)) focusBoard();
    hintList.hidden = !hints || step.analysis.game_over;
    fill(hintList, ...(hints ? listHints(match, board(), offer) : []));
    keepingFocus(() => sliding(surface, () => fill(surface, drawing)));
    // The piece that took the focus has previewed its move, but the last move is the news.
    say();
  }

  /** @param {boolean} hints */
  return function show(hints) {
    const inputs = [match.step, hints, match.personToMove, match.opponent];
    if (inputs.some((input, index) => input !== drawnFrom[index])) draw(hints);
    drawnFrom = inputs;
    if (!match.personToMove) preview(match.pointingAt);
  };
}
