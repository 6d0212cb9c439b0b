// Hints, the explanation, the move list, undo, set-up and the plot.

import assert from "node:assert/strict";
import {
  button,
  click,
  link,
  moves,
  open,
  playAgainst,
  position,
  settled,
  showHints,
  spot,
  spotIds,
  stars,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

pageTest("hints star exactly the winning moves, and only when asked", async (page) => {
  await open(page, "#game=nim&heaps=5,4,3,4");
  assert.equal(await stars(page).count(), 0);
  await showHints(page);
  assert.deepEqual(await spotIds(stars(page)), ["0:3", "1:2", "3:2"]);
  assert.equal(await page.getByRole("button", { name: /Winning move\.$/ }).count(), 3);
});

pageTest("the explanation shows the binary columns", async (page) => {
  await open(page, "#game=nim&heaps=5,4,3,4");
  await page.getByText("The secret").click();
  const rows = await page.locator(".bits tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.trim().replace(/\s+/g, " ")),
    [
      "Value 4s 2s 1s",
      "Heap 0 5 1 0 1",
      "Heap 1 4 1 0 0",
      "Heap 2 3 0 1 1",
      "Heap 3 4 1 0 0",
      "Ones in the column odd odd even",
      "Nim-sum 6 1 1 0",
    ],
  );
});

pageTest("switching the ending changes the winning move", async (page) => {
  await open(page, "#game=nim&heaps=3");
  await showHints(page);
  assert.deepEqual(await spotIds(stars(page)), ["0:1"]);
  await click(page, page.getByLabel("Last token wins"));
  assert.deepEqual(await spotIds(stars(page)), ["0:0"]);

  await open(page, "#game=northcott&board=B..R");
  assert.ok(await page.getByLabel("Last move loses").isDisabled());

  await open(page, '#game=sum&parts=[{"game":"nim","heaps":[2]},{"game":"kayles","heaps":[3]}]');
  await click(page, page.getByLabel("Last move loses"));
  assert.equal((await position(page)).play, "misere");
});

pageTest("only the move that gives up a win is marked", async (page) => {
  await open(page, "#game=nim&play=normal&heaps=2,3");
  await playAgainst(page, "friend");
  for (const id of ["1:2", "0:1", "0:0", "1:0"]) await click(page, spot(page, id));
  const marked = (await moves(page)).map((move) => move.includes("Threw away the win"));
  assert.deepEqual(marked, [false, false, true, false]);
  assert.match((await moves(page))[2], /Better: Take 1 from heap 1/);
});

pageTest(
  "undo takes back the solver's answer too, but only one move of a friend's",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4,5");
    await click(page, spot(page, "2:4"));
    assert.equal((await moves(page)).length, 2);
    await click(page, button(page, "Undo"));
    assert.equal(link(page), "#game=nim&play=misere&heaps=3,4,5");
    assert.ok(await button(page, "Undo").isDisabled());

    await playAgainst(page, "friend");
    await click(page, spot(page, "2:4"));
    await click(page, spot(page, "2:3"));
    await click(page, button(page, "Undo"));
    assert.deepEqual((await position(page)).heaps, [3, 4, 4]);
    assert.equal(await status(page), "Player 2 to move");
  },
);

pageTest("the form sets up a position", async (page) => {
  await open(page, "#game=circular_nim&circles=5");
  await page.getByText("Set up a position").click();
  await page.getByLabel("Circles").fill("oo..ooo. 4");
  await page.getByLabel("Rows").fill("3, 2");
  await page.getByLabel("Max take").fill("2");
  await click(page, button(page, "Play this position"));
  assert.equal(
    link(page),
    "#game=circular_nim&play=misere&circles=oo..ooo.,oooo&rows=3,2&max_take=2",
  );
  assert.equal(await page.locator("#board .token").count(), 14);
  assert.equal(await page.locator("#board .gap").count(), 3);
});

pageTest("every game's form gives back the position it shows", async (page) => {
  const { games } = await (await page.request.get("/v1/games")).json();
  await open(page);
  await page.getByText("Set up a position").click();
  for (const { game } of games) {
    const tab = page.locator(`#picker button[value="${game}"]`);
    if (await tab.count()) await tab.click();
    else await page.getByLabel("More games").selectOption(game);
    await settled(page);
    const shown = await position(page);
    await click(page, button(page, "Play this position"));
    assert.equal(await page.locator("#failure-text").textContent(), "", game);
    assert.deepEqual(await position(page), shown);
  }
});

pageTest("the plot marks Kayles's period, and claims none for Circular Nim", async (page) => {
  await open(page, "#game=kayles&heaps=5");
  await page.getByText("The pattern").click();
  await page.locator("#plot").getByText("period 12").waitFor();
  assert.match(await page.locator("figcaption").innerText(), /From size 71 on/);
  assert.equal(await page.locator("#plot .dot").count(), 120);
  assert.match(
    await page.locator("#plot svg").getAttribute("aria-label"),
    /0, 1, 2, 3, 1, 4, 3, 2/,
  );

  await click(page, button(page, "Circular Nim"));
  await page.getByText("No period is proved").waitFor();
  assert.equal(await page.locator("#plot .band").count(), 0);

  await click(page, button(page, "Poker Nim"));
  assert.ok(await page.locator("#pattern").isHidden());
});
