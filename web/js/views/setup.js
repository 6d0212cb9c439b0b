// The set-up form, built from the fields that the service lists for the game.

import { pictured } from "../boards/index.js";
import { byId, fill, find } from "../dom.js";
import { editorFor, readFields } from "../editors/index.js";
import { jsonOf, listNames } from "../fields.js";
import { Problem } from "../problem.js";
import { draftsView } from "./drafts.js";
import { clearFault, showFault } from "./fault.js";
import { revealTable } from "./focus.js";
import { control } from "./inputs.js";
import { moreView } from "./more.js";
import { previewView } from "./preview.js";

/** @import { Fields } from "../fields.js" */
/** @import { Match } from "../match.js" */
/** @import { Field, Game } from "../types.js" */

/** An invented game shows these fields, and folds the rest away. */
const IN_SIGHT = ["rules", "heaps"];

/**
 * @param {Match} match
 * @param {(start: Fields) => Promise<void>} begin
 */
export function setupView(match, begin) {
  const form = find("setup-form", HTMLFormElement);
  /** @type {{ game: Game, games: Game[], key: string } | undefined} */
  let shown;
  let sending = false;
  // First, so that the others read the form after it has reset any field.
  const refilledMore = moreView(form);
  const refilledDrafts = draftsView(form);
  const refilledPreview = previewView(form, () =>
    JSON.parse(shown ? jsonOf(read(shown.game, shown.games), listNames(shown.games)) : "{}"),
  );

  /**
   * @param {Game} game
   * @param {Game[]} games
   * @returns {Fields}
   */
  function read(game, games) {
    const typed = /** @type {Fields} */ ([...new FormData(form)]);
    return [...readFields(game, typed, games), ["play", match.start.play]];
  }

  /**
   * @param {Game} game
   * @param {Game[]} games
   */
  async function submit(game, games) {
    const before = match.start;
    const fields = read(game, games);
    sending = true;
    await begin(fields);
    sending = false;
    const { failure } = match.task;
    if (match.start !== before) {
      byId("board").focus({ preventScroll: true });
      revealTable();
    } else if (failure && !failure.retry) {
      // The refusal is shown in the form, not in a notice.
      match.task.stop();
      throw failure.problem;
    }
  }

  form.addEventListener("input", () => clearFault(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearFault(form);
    if (!shown) return;
    const { game, games } = shown;
    submit(game, games).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      const [, name, index] = error.pointer?.split("/") ?? [];
      const field = game.fields.find((field) => field.name === name);
      const text = String(new FormData(form).get(name ?? ""));
      const place = field && index && editorFor(game, field).place?.(text, Number(index), games);
      if (place) error.message = `${place}: ${error.message}`;
      showFault(form, error);
    });
  });

  /** @type {unknown} */
  let start;
  /**
   * @param {Game} game
   * @param {Game[]} games
   */
  return function show(game, games) {
    if (match.start === start) return;
    start = match.start;
    const position = pictured(match.start);
    // A restart or a change of ending leaves the typing alone.
    const key = JSON.stringify(position, (name, value) => (name === "play" ? undefined : value));
    if (key === shown?.key) return;
    shown = { game, games, key };
    clearFault(form);
    // The fields in use come first, and rules before all.
    /** @param {Field} field */
    const rank = ({ name }) => Number(name in position) + Number(name === "rules");
    const fields = game.fields
      .filter(({ name }) => name !== "recipe")
      .toSorted((a, b) => rank(b) - rank(a));
    /** @param {boolean} inSight */
    const controls = (inSight) =>
      fields
        .filter(({ name }) => inSight === (game.game !== "custom" || IN_SIGHT.includes(name)))
        .map((field) => control(game, field, position));
    fill(byId("setup-fields"), ...controls(true));
    fill(byId("more-fields"), ...controls(false));
    refilledMore(position);
    refilledDrafts(game.game, sending);
    refilledPreview();
  };
}
