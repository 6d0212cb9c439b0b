// Wires the match to the views, the controls and the address.

import * as api from "./api.js";
import { boardFor } from "./boards/index.js";
import { byId, find } from "./dom.js";
import { fieldsOf, jsonOf, listNames } from "./fields.js";
import { readLink, writeLink } from "./link.js";
import { Match } from "./match.js";
import { controlsView } from "./views/controls.js";
import { showExplanation } from "./views/explanation.js";
import { showHistory } from "./views/history.js";
import { noticesView } from "./views/notices.js";
import { patternView } from "./views/pattern.js";
import { pickerView } from "./views/picker.js";
import { setupView } from "./views/setup.js";
import { shareView } from "./views/share.js";
import { showStatus } from "./views/status.js";
import { tableView } from "./views/table.js";

/** @import { Fields } from "./fields.js" */
/** @import { Game, Position, Step } from "./types.js" */

/** @type {Game[]} */
let games = [];
/** @type {Step | undefined} */
let shownStep;

const hints = find("hints", HTMLInputElement);
const match = new Match(render);
const showNotices = noticesView(match.task);
const showPicker = pickerView((game) => load(fieldsOf(game.example)));
const showControls = controlsView(match, (play) => load(fieldsOf({ ...match.start, play })));
const showTable = tableView(match);
const showSetup = setupView(load);
const showPattern = patternView();
const showShare = shareView();

/** @param {Fields} fields */
function load(fields) {
  return match.load(jsonOf(fields, listNames(games)));
}

/** @param {Position} position */
function readableFields(position) {
  return fieldsOf(boardFor(position).drawn?.(position) ?? position);
}

function render() {
  showNotices();
  const step = match.steps.at(-1);
  const game = games.find(({ game }) => game === step?.analysis.position.game);
  showPicker(games, game);
  if (!step || !game) return;

  byId("game").hidden = false;
  showControls(game);
  showTable(hints.checked);
  showStatus(match);
  showHistory(match);
  showSetup(game, match.start, readableFields);
  showPattern(game, match.start);
  if (step === shownStep) return;

  shownStep = step;
  const { position } = step.analysis;
  showExplanation(step.analysis);
  showShare(position);
  history.replaceState(null, "", writeLink(readableFields(position)));
}

async function openAddress() {
  const [first] = games;
  if (!first) return;
  const fields = readLink(location.hash);
  await load(fields.length > 0 ? fields : fieldsOf(first.example));
  const { failure } = match.task;
  if (match.steps.length > 0 || !failure || failure.retry) return;
  // A link that is refused still leaves a game to play.
  await load(fieldsOf(first.example));
  match.task.failure = { ...failure, message: `That link does not open. ${failure.message}` };
  render();
}

hints.addEventListener("change", () => {
  if (hints.checked) find("why", HTMLDetailsElement).open = true;
  render();
});
addEventListener("hashchange", openAddress);
void match.task.run(async (signal) => {
  ({ games } = await api.games(signal));
  void openAddress();
});
