// Wires the match to the views, the controls and the address.

import { Address } from "./address.js";
import * as api from "./api.js";
import { byId, find } from "./dom.js";
import { fieldsOf, listNames } from "./fields.js";
import { readLink } from "./link.js";
import { Match } from "./match.js";
import { dailyPuzzle, fairStart, puzzleFor } from "./starts.js";
import { controlsView } from "./views/controls.js";
import { showExplanation } from "./views/explanation.js";
import { showHistory } from "./views/history.js";
import { inventView } from "./views/invent.js";
import { noticesView } from "./views/notices.js";
import { patternView } from "./views/pattern.js";
import { pickerView } from "./views/picker.js";
import { puzzleView } from "./views/puzzle.js";
import { showRules } from "./views/rules.js";
import { setupView } from "./views/setup.js";
import { shareView } from "./views/share.js";
import { statusView } from "./views/status.js";
import { tableView } from "./views/table.js";

/** @import { Fields } from "./fields.js" */
/** @import { Game, Play, Recipe, Saved, Step } from "./types.js" */

/** @type {Game[]} */
let games = [];
/** @type {Recipe[]} */
let recipes = [];
/** @type {Step | undefined} */
let shownStep;

const hints = find("hints", HTMLInputElement);
const match = new Match(render);
const address = new Address(match);
const showNotices = noticesView(match.task);
const showPicker = pickerView(beginGame);
const showControls = controlsView(match, {
  changeEnding: (play) => beginAt(fieldsOf({ ...match.start, play })),
  restart: () => begin(() => fresh(match.saved.start, match.puzzle)),
  renew: () => beginGame(currentGame(), match.start.play),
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
  beginAt(fieldsOf({ game: "custom", recipe: name, heaps })),
);
const showPattern = patternView();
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
 * @param {Play} [play]
 */
function beginGame(game, play) {
  if (game) void begin(async (signal) => fresh(fieldsOf(await fairStart(game, play, signal))));
}

/** @param {(signal: AbortSignal) => Promise<object>} draw */
function beginPuzzle(draw) {
  // Both would give the answer away.
  hints.checked = false;
  find("why", HTMLDetailsElement).open = false;
  void begin(async (signal) => fresh(fieldsOf(await draw(signal)), true));
}

function render() {
  showNotices();
  const game = currentGame();
  showPicker(games, game);
  if (!game) return;

  byId("game").hidden = false;
  address.sync();
  // The same rules without a recipe's `valid` or `coins` are another game.
  const { rules, valid, coins } = match.start;
  const recipe = recipes.find(
    (it) => it.rules === rules && it.valid === valid && it.coins === coins,
  );
  showControls(game, recipe?.title ?? game.title, address.left !== null);
  showTable(hints.checked);
  showStatus();
  showPuzzle(game);
  showSetup(game, games);
  showInvent(match.start, { recipes, recipe }, match.task.busy);
  showPattern(game, match.start);
  if (match.step === shownStep) return;

  shownStep = match.step;
  showRules(match, games, recipe);
  showHistory(match);
  showExplanation(match);
  showShare(match.step.analysis.position);
}

async function openAddress() {
  const [first] = games;
  if (!first) return;
  const link = location.hash;
  /** @param {AbortSignal} signal */
  const opening = async (signal) => fresh(fieldsOf(await fairStart(first, undefined, signal)));
  await match.open(link ? () => readLink(link) : opening, listNames(games));
  const { failure } = match.task;
  if (!link || !failure || failure.retry) return;
  // A link that is refused still leaves a game to play.
  if (!match.isOpen) await match.open(opening, listNames(games));
  failure.problem.message = `That link does not open. ${failure.problem.message}`;
  match.task.failure ??= failure;
  render();
}

hints.addEventListener("change", () => {
  if (hints.checked) find("why", HTMLDetailsElement).open = true;
  render();
});
addEventListener("popstate", openAddress);
void match.task.run(async (signal) => {
  ({ games, recipes } = await api.games(signal));
  void openAddress();
});
