// Refusals, failures, long waits and late replies.

import assert from "node:assert/strict";
import {
  aborting,
  button,
  PLAY,
  players,
  click,
  holdBack,
  moves,
  open,
  playAgainst,
  position,
  reload,
  settled,
  spot,
  status,
  travel,
} from "./actions.js";
import { pageTest } from "./harness.js";

const alert = (page) => page.locator("#failure-text").innerText();

pageTest(
  "a failure on the solver's turn is tried again without repeating the visitor's move",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    let plays = 0;
    await page.route(PLAY, (route) =>
      ++plays === 2 ? route.fulfill({ status: 502, body: "Bad gateway" }) : route.continue(),
    );
    await click(page, spot(page, "2:4"));
    assert.match(await alert(page), /HTTP 502/);
    await click(page, button(page, "Try again"));
    assert.deepEqual(await players(page), ["You", "Solver"]);
  },
  { refusals: ["502"] },
);

pageTest(
  "a page that loads while the solver is away recovers",
  async (page) => {
    await page.route("**/v1/games*", (route) => route.abort(), { times: 1 });
    await page.goto("./#game=nim&heaps=6");
    await page.getByText("The solver cannot be reached.").waitFor();
    await click(page, button(page, "Try again"));
    assert.deepEqual((await position(page)).heaps, [6]);
  },
  { refusals: ["ERR_FAILED"] },
);

pageTest("a long wait is shown, can be stopped, and play goes on", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5");
  const release = await holdBack(page, PLAY);
  await button(page, "Let the solver start").click();
  await page.locator("#waiting").waitFor();
  await click(page, button(page, "Stop"));
  await release();
  assert.deepEqual(await moves(page), []);
  await click(page, button(page, "Let the solver move"));
  assert.deepEqual((await position(page)).heaps, [1, 4, 5]);
});

const INTERRUPTIONS = {
  Undo: ["nim", ["You", "Solver"]],
  "Poker Nim": ["poker_nim", []],
};

for (const [name, [game, moved]] of Object.entries(INTERRUPTIONS)) {
  pageTest(`pressing ${name} drops the move that is being sent`, async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    await click(page, spot(page, "2:4"));
    const release = await holdBack(page, PLAY);
    const asked = page.waitForRequest(PLAY);
    await page.locator("#board button").last().click();
    await asked;
    await aborting(page, () => button(page, name).click());
    await release();
    assert.deepEqual(await players(page), moved);
    assert.equal((await position(page)).game, game);
    assert.match(await status(page), /^Your move/);
  });
}

pageTest(
  "a list of moves that fails is offered again, and is not called a limit",
  async (page) => {
    for (const status of [408, 429, 503]) {
      await open(page, "#game=nim&heaps=3,4,5&against=friend");
      const json = { status, detail: "Not now.", code: "busy" };
      await page.route("**/v1/moves?*", (route) => route.fulfill({ status, json }), { times: 1 });
      await click(page, spot(page, "2:4"));
      assert.equal(await alert(page), "Not now.");
      await click(page, button(page, "Try again"));
      assert.equal(await page.locator("#board button").count(), 11);
    }
  },
  { refusals: ["408", "429", "503"] },
);

pageTest(
  "Back, given up while the service is down or slow, leaves both games in the history",
  async (page) => {
    await open(page, "#game=nim&heaps=7,9");
    await click(page, button(page, "21"));
    const later = page.url();
    async function giveUp(name) {
      await page.evaluate(() => history.back());
      await button(page, name).click();
      await page.waitForURL(later);
    }
    await page.route("**/v1/solve?*", (route) => route.abort(), { times: 1 });
    await giveUp("Dismiss");
    const release = await holdBack(page, "**/v1/solve?*");
    await giveUp("Stop");
    await release();
    await travel(page, -1);
    assert.deepEqual((await position(page)).heaps, [7, 9]);
    await travel(page, 1);
    assert.equal((await position(page)).game, "twenty_one");
  },
  { refusals: ["ERR_FAILED"] },
);

pageTest("an opponent chosen while a game loads plays that game", async (page) => {
  await open(page, "#game=nim&heaps=3");
  const release = await holdBack(page, "**/v1/solve?*");
  const asked = page.waitForRequest("**/v1/solve?*");
  await button(page, "21").click();
  await asked;
  await playAgainst(page, "friend");
  await release();
  await settled(page);
  assert.deepEqual(
    [(await position(page)).game, await status(page)],
    ["twenty_one", "Player 1 to move"],
  );
});

pageTest(
  "a first load that fails and is dismissed can still be tried again",
  async (page) => {
    for (const route of ["**/v1/games*", "**/v1/solve?*"]) {
      await page.goto("about:blank");
      await page.route(route, (route) => route.abort(), { times: 1 });
      await page.goto("./#game=nim&heaps=6");
      await button(page, "Dismiss").click();
      await click(page, button(page, "Try again"));
      assert.deepEqual((await position(page)).heaps, [6], route);
    }
  },
  { refusals: ["ERR_FAILED"] },
);

const FAILED_VISITS = {
  "a link that is refused": (page) => page.evaluate(() => (location.hash = "#game=nim&heaps=x")),
  "Back while the service is down": async (page) => {
    await page.route("**/v1/solve?*", (route) => route.abort(), { times: 1 });
    await page.evaluate(() => history.back());
  },
};

for (const [name, visit] of Object.entries(FAILED_VISITS)) {
  pageTest(
    `after ${name}, the address holds the table and keeps each move`,
    async (page) => {
      await open(page, "#game=nim&heaps=2");
      await click(page, button(page, "21"));
      await click(page, page.locator("#board button").first());
      const before = page.url();
      await visit(page);
      await page.locator("#failure").waitFor();
      await page.waitForURL(before);
      await click(page, page.locator("#board button").first());
      await reload(page);
      assert.deepEqual(await players(page), ["You", "Solver", "You", "Solver"]);
    },
    { refusals: ["422", "ERR_FAILED"] },
  );
}

pageTest(
  "Back that failed can be tried again",
  async (page) => {
    await open(page, "#game=nim&heaps=7,9");
    await click(page, button(page, "21"));
    const later = page.url();
    await FAILED_VISITS["Back while the service is down"](page);
    await page.locator("#failure").waitFor();
    await page.waitForURL(later);
    await button(page, "Try again").click();
    await page.getByRole("heading", { name: "Nim", exact: true }).waitFor();
    assert.deepEqual((await position(page)).heaps, [7, 9]);
  },
  { refusals: ["ERR_FAILED"] },
);
