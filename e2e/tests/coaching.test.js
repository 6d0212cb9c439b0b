// Hints, the explanation, the move list, undo and the rules.

import assert from "node:assert/strict";
import {
  button,
  click,
  link,
  moves,
  open,
  paste,
  playAgainst,
  position,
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
      "Heap 1 5 1 0 1",
      "Heap 2 4 1 0 0",
      "Heap 3 3 0 1 1",
      "Heap 4 4 1 0 0",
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

  await open(page, "#game=northcott&board=B..R.,.B..R");
  await click(page, page.getByLabel("Last move loses"));
  assert.ok(await page.locator("#drawn").isVisible());
  await click(page, button(page, "New game"));
  assert.equal((await position(page)).play, "misere");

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
  assert.match((await moves(page))[2], /Better: Take 1 from heap 2/);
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

for (const game of ["northcott&board=.B...R..,...B.R..", "poker_nim&heaps=2,3&left_cache=3"]) {
  pageTest(`a win that only stalls has no star in ${game}`, async (page) => {
    await open(page, `#game=${game}`);
    await showHints(page);
    const stalls = page.getByRole("button", { name: /only stalls\.$/ });
    const expected = game.startsWith("north") ? [["0:3"], ["1:1"]] : [["1:2"], ["0:2"]];
    assert.deepEqual([await spotIds(stars(page)), await spotIds(stalls)], expected);
  });
}

pageTest("a lost opening advises changing sides, and only a mistake advises undo", async (page) => {
  const advice = () => page.locator("#hint-list p").innerText();
  await open(page, "#game=nim&heaps=1,2,3");
  await showHints(page);
  assert.match(await advice(), /let the solver start/);
  await paste(page, "#game=nim&heaps=3,4,5");
  await click(page, spot(page, "2:4"));
  assert.match(await advice(), /Undo/);
});

pageTest("at the end, the explanation names the winner once", async (page) => {
  await open(page, "#game=nim&heaps=1");
  await showHints(page);
  await click(page, spot(page, "0:0"));
  assert.deepEqual(await page.locator("#explanation p").allInnerTexts(), [
    "The solver wins.",
    "You got the last token, and that loses.",
  ]);
});

pageTest("the rules hold the position's numbers, and those of a sum's parts", async (page) => {
  const parts = [
    { game: "subtraction", heaps: [9], takes: [1, 3, 4] },
    { game: "kayles", heaps: [5] },
  ];
  await open(page, `#game=sum&parts=${JSON.stringify(parts)}`);
  const [subtraction, kayles] = await page.locator("#rules li").allInnerTexts();
  assert.match(subtraction, /1, 3 or 4/);
  assert.match(kayles, /Kayles: Knock down/);
  assert.doesNotMatch(await page.locator("#rules").innerText(), /[`_]/);
});

pageTest("the count of winning moves is that of the stars", async (page) => {
  const count = () => page.locator("#hint-list strong").innerText();
  await open(page, "#game=poker_nim&heaps=4,3,4&left_cache=4");
  await showHints(page);
  assert.match(await count(), /^1 winning move, and 2 that only stall/);
  assert.equal(await stars(page).count(), 1);
  await paste(page, "#game=kayles&heaps=7,1");
  assert.equal(parseInt(await count()), await stars(page).count());
  await paste(page, `#game=nim&play=normal&heaps=${Array(131).fill(1)}`);
  assert.match(await count(), /^131 winning moves, of which 120 are listed/);
});

pageTest("the rules of 21 say 21, and Poker Nim's show added beans coming back", async (page) => {
  await open(page, "#game=twenty_one");
  assert.match(await page.locator("#rules").innerText(), /passes 21\./);
  await click(page, button(page, "Poker Nim"));
  await page.getByRole("link", { name: "start from two equal heaps" }).click();
  await page.waitForURL(/play=normal&heaps=3,3&/);
  await click(page, spot(page, "0:4"));
  assert.match((await moves(page)).join("\n"), /^You: Add 2 .*\nSolver: Take 2 from heap 1/);
});

pageTest("Northcott's secret does not promise that the winner follows a retreat", async (page) => {
  await open(page, "#game=northcott&play=normal&board=.B..R.,B..R..");
  const secret = await page.locator("#explanation").textContent();
  assert.match(secret, /can always follow[^]*Another winning move forward may be quicker/);
});
