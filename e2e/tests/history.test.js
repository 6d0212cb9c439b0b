// A match outlives a reload, and Back returns to the one before.

import assert from "node:assert/strict";
import {
  button,
  caption,
  click,
  link,
  moves,
  open,
  paste,
  playAgainst,
  players,
  position,
  reload,
  settled,
  showHints,
  spot,
  stars,
  status,
  travel,
} from "./actions.js";
import { pageTest } from "./harness.js";

pageTest("a lost game is still lost after a reload, and can be restarted", async (page) => {
  await open(page, "#game=nim&heaps=1,1,1");
  await click(page, spot(page, "0:0"));
  await click(page, page.locator("#board button"));
  assert.equal(await status(page), "The solver wins.");
  await reload(page);
  assert.equal(await status(page), "The solver wins.");
  await click(page, button(page, "Restart"));
  assert.deepEqual((await position(page)).heaps, [1, 1, 1]);
});

pageTest("a link to a finished position says who has won, and offers a game", async (page) => {
  await open(page, "#game=nim&heaps=0,0");
  assert.equal(await status(page), "You have no move, so you win.");
  assert.equal(await caption(page), "Whoever cannot move wins.");
  await click(page, button(page, "Start a new one"));
  assert.equal(await status(page), "Your move");
});

pageTest("a reload keeps the start, the moves, the sides and the opponent", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5");
  await playAgainst(page, "friend");
  for (const id of ["2:4", "1:3", "0:2"]) await click(page, spot(page, id));
  const played = await moves(page);
  await reload(page);
  assert.deepEqual(await moves(page), played);
  assert.equal(await status(page), "Player 2 to move");
  assert.equal(await page.getByLabel("Against").inputValue(), "friend");
  assert.equal(await page.locator("#board .gap").count(), 3);
  await click(page, button(page, "Undo"));
  assert.deepEqual((await position(page)).heaps, [3, 3, 4]);

  await open(page, "#game=nim&heaps=3,4,5");
  await click(page, button(page, "Let the solver start"));
  await reload(page);
  assert.deepEqual([await players(page), await status(page)], [["Solver"], "Your move"]);
});

pageTest("a long match reopens, and the solver makes the move that it owes", async (page) => {
  const turns = "&you=heap:0,take:1&solver=heap:0,take:1".repeat(22);
  await open(page, `#game=nim&play=normal&heaps=50${turns}&you=heap:0,take:1`);
  assert.equal((await moves(page)).length, 46);
  assert.equal(await status(page), "The solver wins.");
});

pageTest("Back returns to a shared position, and Forward to the next game", async (page) => {
  await open(page, "#game=nim&heaps=7,9");
  await click(page, button(page, "Poker Nim"));
  await travel(page, -1);
  assert.deepEqual((await position(page)).heaps, [7, 9]);
  await travel(page, 1);
  assert.equal((await position(page)).game, "poker_nim");
});

pageTest("whatever replaces an unfinished game offers the way back", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5&against=friend");
  await click(page, spot(page, "2:4"));
  const unfinished = link(page);
  const [tab, ending] = [button(page, "Nim"), page.getByLabel("Last token wins")];
  for (const presses of [[tab], [ending], [button(page, "Restart")], [tab, ending]]) {
    for (const control of presses) await click(page, control);
    assert.deepEqual(await moves(page), []);
    await click(page, button(page, "Back to your game"));
    assert.equal(link(page), unfinished);
    assert.deepEqual(await players(page), ["Player 1"]);
  }
});

pageTest("a change of opponent rewrites neither the moves nor the result", async (page) => {
  await open(page, "#game=nim&play=normal&heaps=1,1&against=friend");
  for (const id of ["0:0", "1:0"]) await click(page, spot(page, id));
  await playAgainst(page, "perfect");
  await settled(page);
  for (const view of ["as played", "reloaded"]) {
    assert.deepEqual(await players(page), ["Player 1", "Player 2"], view);
    assert.equal(await status(page), "Player 2 wins!", view);
    await reload(page);
  }
});

pageTest(
  "Restart keeps the sides until they are changed, and a reload keeps the hints",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    await showHints(page);
    await click(page, button(page, "Let the solver start"));
    await click(page, spot(page, "2:4"));
    await click(page, button(page, "Restart"));
    assert.deepEqual(await players(page), ["Solver"]);
    await click(page, button(page, "Let me start"));
    await reload(page);
    assert.deepEqual([await players(page), await stars(page).count()], [[], 1]);
  },
);

pageTest("a new start after a finished one keeps the rules that were set", async (page) => {
  await open(page, "#game=subtraction&takes=20,31&heaps=3");
  await click(page, button(page, "Start a new one"));
  assert.deepEqual([(await position(page)).takes, await status(page)], [[20, 31], "Your move"]);

  await paste(page, '#game=graph&edges=[["x","y"]]&tokens=y');
  await click(page, button(page, "Start a new one"));
  const { edges, tokens } = await position(page);
  assert.deepEqual([edges, tokens], [[["x", "y"]], ["x"]]);
});

pageTest("the lesson in Poker Nim offers the way back to an unfinished game", async (page) => {
  await open(page, "#game=poker_nim&heaps=3,4,6&against=friend&friend=heap:0,take:1");
  await page.getByRole("link", { name: "start from two equal heaps" }).click();
  await click(page, button(page, "Back to your game"));
  assert.deepEqual((await position(page)).heaps, [2, 4, 6]);
});
