// Refusals, failures, long waits and late replies.

import assert from "node:assert/strict";
import {
  button,
  click,
  holdBack,
  moves,
  open,
  position,
  settled,
  spot,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

const alert = (page) => page.getByRole("alert").innerText();

pageTest(
  "a refused position is explained, and the game and the typing stay",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4");
    await page.getByText("Set up a position").click();
    await page.getByLabel("Heaps").fill("3, -4");
    await click(page, button(page, "Play this position"));
    assert.match(await alert(page), /-4|negative/);
    assert.deepEqual((await position(page)).heaps, [3, 4]);
    assert.equal(await page.getByLabel("Heaps").inputValue(), "3, -4");
    await click(page, button(page, "Dismiss"));
    assert.ok(await page.locator("#failure").isHidden());
  },
  { refusals: ["422"] },
);

pageTest(
  "a failure on the solver's turn is tried again without repeating the visitor's move",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    let plays = 0;
    await page.route("**/v1/play?*", (route) =>
      ++plays === 2 ? route.fulfill({ status: 502, body: "Bad gateway" }) : route.continue(),
    );
    await click(page, spot(page, "2:4"));
    assert.match(await alert(page), /HTTP 502/);
    await click(page, button(page, "Try again"));
    const players = (await moves(page)).map((move) => move.split(":")[0]);
    assert.deepEqual(players, ["You", "Solver"]);
  },
  { refusals: ["502"] },
);

pageTest(
  "a page that loads while the solver is away recovers",
  async (page) => {
    await page.route("**/v1/games?*", (route) => route.abort(), { times: 1 });
    await page.goto("/#game=nim&heaps=6");
    await page.getByText("The solver cannot be reached.").waitFor();
    await click(page, button(page, "Try again"));
    assert.deepEqual((await position(page)).heaps, [6]);
  },
  { refusals: ["ERR_FAILED"] },
);

pageTest("a long wait is shown, can be stopped, and play goes on", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5");
  const release = await holdBack(page, "**/v1/play?*");
  await button(page, "Let the solver start").click();
  await page.locator("#waiting").waitFor();
  await click(page, button(page, "Stop"));
  await release();
  assert.deepEqual(await moves(page), []);
  await click(page, button(page, "Let the solver move"));
  assert.deepEqual((await position(page)).heaps, [1, 4, 5]);
});

const INTERRUPTIONS = {
  undo: [(page) => button(page, "Undo").click(), "nim"],
  "a change of game": [(page) => button(page, "Poker Nim").click(), "poker_nim"],
};

for (const [name, [interrupt, game]] of Object.entries(INTERRUPTIONS)) {
  pageTest(`a reply that comes after ${name} is ignored`, async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    await click(page, spot(page, "2:4"));
    const release = await holdBack(page, "**/v1/play?*");
    const asked = page.waitForRequest("**/v1/play?*");
    await page.locator("#board button").last().click();
    await asked;
    await interrupt(page);
    await settled(page);
    await release();
    // Long enough for a reply that was not ignored to land.
    await page.waitForTimeout(1000);
    assert.deepEqual(await moves(page), []);
    assert.equal((await position(page)).game, game);
    assert.match(await status(page), /^Your move/);
  });
}
