// Wires the match to the views, the controls and the address.

import { Address } from "./address.js";
import * as api from "./api.js";
import { byId, find } from "./dom.js";
import { fieldsOf, listNames } from "./fields.js";
import { readLink } from "./link.js";
import { Match } from "./match.js";
import { recipeOf, recipes } from "./recipes.js";
import { dailyPuzzle, fairStart, puzzleFor } from "./starts.js";
import { recall, remember } from "./storage.js";
import { controlsView } from "./views/controls.js";
import { showExplanation } from "./views/explanation.js";
import { ignoreRepeats } from "./views/focus.js";
import { showHistory } from "./views/history.js";
import { inventView, revealRules } from "./views/invent.js";
import { noticesView } from "./views/notices.js";
import { patternView } from "./views/pattern.js";
import { pickerView } from "./views/picker.js";
import { proofView } from "./views/proof.js";
import { puzzleView } from "./views/puzzle.js";
import { showRules } from "./views/rules.js";
import { setupView } from "./views/setup.js";
import { shareView } from "./views/share.js";
import { statusView } from "./views/status.js";
import { tableView } from "./views/table.js";

/** @import { Fields } from "./fields.js" */
/** @import { Game, Position, Saved, Step } from "./types.js" */

/** @type {Game[]} */
let games = [];
/** @type {Step | undefined} */
let shownStep;

const hints = find("hints", HTMLInputElement);
const match = new Match(render);
const address = new Address(match);
const showNotices = noticesView(match.task);
const showPicker = pickerView(async (game) => {
  await beginGame(game);
  if (game.game === "custom" && currentGame() === game) revealRules();
});
const showControls = controlsView(match, {
  changeEnding: (play) =>
    begin(() => again({ start: fieldsOf({ ...match.start, play }), puzzle: false })),
  restart: () => begin(() => again()),
  goFirst: () => begin(() => again({ solverSeat: 1 })),
  renew: () => beginGame(currentGame(), match.start),
  resume: () => begin(() => readLink(address.left ?? "")),
});
const showPuzzle = puzzleView(match, {
  another: () => beginPuzzle((signal) => puzzleFor(match.start.game, signal)),
  daily: () => beginPuzzle((signal) => dailyPuzzle(new Date(), signal)),
});
const showTable = tableView(match);
const showStatus = statusView(match);
const showSetup = setupView(match, beginAt);
const showInvent = inventView(({ name, heaps }) =>
  beginAt(fieldsOf({ game: "custom", recipe: name, heaps, play: match.start.play })),
);
const showPattern = patternView();
const showProof = proofView((fields) => beginAt(fieldsOf({ ...match.start, ...fields })));
const showShare = shareView(() => address.link);

const currentGame = () => games.find(({ game }) => match.isOpen && game === match.start.game);

/**
 * @param {Fields} start
 * @returns {Saved}
 */
const fresh = (start, puzzle = false) => ({
  start,
  turns: [],
  opponent: match.opponent,
  solverSeat: 1,
  puzzle,
});

/**
 * The match on the table from its start, with the same sides.
 * @param {Partial<Saved>} [changes]
 * @returns {Saved}
 */
const again = (changes) => ({ ...match.saved, turns: [], ...changes });

/**
 * Opens a match in place of the one on the table, which Back returns to.
 * @param {(signal: AbortSignal) => Saved | Promise<Saved>} find
 */
function begin(find) {
  return match.open(find, listNames(games), () => address.push());
}

/** @param {Fields} start */
function beginAt(start) {
  return begin(() => fresh(start));
}

/**
 * @param {Game | undefined} game
 * @param {Partial<Position>} [like] A position whose rules and ending are kept.
 */
async function beginGame(game, like = {}) {
  if (game) await begin(async (signal) => fresh(fieldsOf(await fairStart(game, like, signal))));
}

/** @param {boolean} on */
function setHints(on) {
  hints.checked = on;
  remember("hints", on);
  if (on) find("why", HTMLDetailsElement).open = true;
}

/** Puts away all that would give a puzzle's answer. */
function hideAnswers() {
  setHints(false);
  for (const id of ["why", "pattern"]) find(id, HTMLDetailsElement).open = false;
}

/** @param {(signal: AbortSignal) => Promise<object>} draw */
function beginPuzzle(draw) {
  hideAnswers();
  void begin(async (signal) => fresh(fieldsOf(await draw(signal)), true));
}

function render() {
  showNotices();
  const game = currentGame();
  showPicker(games, game);
  byId("unopened").hidden = match.isOpen || match.task.busy || match.task.failure !== null;
  if (!game) return;

  byId("game").hidden = false;
  address.sync();
  showControls(game, recipeOf(match.start)?.title ?? game.title, address.left !== null);
  showTable(hints.checked);
  showStatus();
  showPuzzle(game);
  showSetup(game, games);
  showInvent(match);
  showPattern(game, match.start);
  showProof(match.start);
  if (match.step === shownStep) return;

  shownStep = match.step;
  showRules(match, games);
  showHistory(match);
  showExplanation(match);
  showShare(match.step.analysis.position);
}

async function openAddress() {
  const [first] = games;
  if (!first) return;
  if (!address.arrive()) return render();
  const link = location.hash;
  const revisit = address.bookmark();
  const before = match.isOpen && match.start;
  const opened = () => {
    address.adopt();
    if (match.puzzle) hideAnswers();
  };
  /** @param {AbortSignal} signal */
  const opening = async (signal) => fresh(fieldsOf(await fairStart(first, {}, signal)));
  await match.open(link ? () => readLink(link) : opening, listNames(games), opened);
  const { failure } = match.task;
  // The address has gone back to the match on the table, so trying again starts with the address.
  if (failure?.retry && before && before === match.start) failure.retry = revisit;
  if (!link || !failure || failure.retry) return;
  // A link that is refused still leaves a game to play.
  if (!match.isOpen) await match.open(opening, listNames(games), opened);
  failure.problem.message = `That link does not open. ${failure.problem.message}`;
  match.task.failure ??= failure;
  render();
}

function load() {
  void match.task.run(async (signal) => {
    const catalogue = await api.games(signal);
    games = catalogue.games;
    recipes.splice(0, Infinity, ...catalogue.recipes);
    void openAddress();
  });
}

ignoreRepeats();
setHints(recall("hints", false));
hints.addEventListener("change", () => {
  setHints(hints.checked);
  render();
});
addEventListener("popstate", openAddress);
byId("load").addEventListener("click", load);
load();
