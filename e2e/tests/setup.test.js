// The set-up form.

import assert from "node:assert/strict";
import {
  button,
  click,
  fault,
  field,
  open,
  paste,
  position,
  reload,
  settled,
  setUp,
} from "./actions.js";
import { pageTest } from "./harness.js";

pageTest("the form sets up a position", async (page) => {
  await open(page, "#game=circular_nim&circles=5");
  await page.getByText("Set up a position").click();
  await field(page, "Circles").fill("oo..ooo. 4");
  await field(page, "Rows").fill("3, 2");
  await page.getByLabel("Max take").fill("2");
  await click(page, button(page, "Play this position"));
  const { circles, rows, max_take } = await position(page);
  assert.deepEqual([circles, rows, max_take], [["oo..ooo.", "oooo"], [3, 2], 2]);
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
    await setUp(page, {});
    assert.equal(await fault(page), "", game);
    assert.deepEqual(await position(page), shown);
  }
});

pageTest("numbers are read as people type them, or the doubt is named", async (page) => {
  await open(page, "#game=nim&heaps=3");
  const read = {
    "1,000,000": [1_000_000],
    "1,000, 2,000 7": [1000, 2000, 7],
    "3,4,5": [3, 4, 5],
    " 100, 200; 300, ": [100, 200, 300],
    "{1,3,4}": [1, 3, 4],
    "(3, 5)": [3, 5],
    "[8 9]": [8, 9],
    "2^10 10**3": [1024, 1000],
    "[6, 7]": [6, 7],
  };
  for (const [typed, heaps] of Object.entries(read)) {
    await setUp(page, { Heaps: typed });
    assert.deepEqual((await position(page)).heaps, heaps, typed);
  }
  const doubts = {
    "1,500": /“1500” or “1, 500”/,
    "1 000 000": /part of a longer number/,
    "3,4,000": /part of a longer number/,
    "1.000": /without the dot/,
  };
  for (const [typed, doubt] of Object.entries(doubts)) {
    await setUp(page, { Heaps: typed });
    assert.match(await fault(page), doubt);
    assert.deepEqual((await position(page)).heaps, [6, 7]);
  }
  await click(page, button(page, "21"));
  await setUp(page, { Target: "1,500" });
  assert.equal((await position(page)).target, 1500);
});

pageTest("choosing the ending keeps what was typed", async (page) => {
  await open(page, "#game=nim&heaps=3");
  await page.getByText("Set up a position").click();
  await field(page, "Heaps").fill("7 8");
  await click(page, page.getByLabel("Last token wins"));
  await setUp(page, {});
  assert.deepEqual(await position(page), { game: "nim", play: "normal", heaps: [7, 8] });
});

pageTest("Northcott's rows and a sum's parts need no JSON", async (page) => {
  await open(page, "#game=northcott&board=B..R");
  await setUp(page, { Board: "", Rows: "1 5\n2, 30", Width: "40" });
  assert.deepEqual((await position(page)).rows, [
    { blue: 0, red: 4 },
    { blue: 1, red: 29 },
  ]);
  assert.equal(await field(page, "Rows").inputValue(), "1 5\n2 30");

  await page.getByLabel("More games").selectOption("sum");
  await settled(page);
  await setUp(page, {
    Parts: "Dawson's Kayles 5 7\n\nsubtraction heaps=10 takes=1, 3\n21 total=4",
  });
  const [kayles, subtraction, twentyOne] = (await position(page)).parts;
  assert.deepEqual(kayles, { game: "dawsons_kayles", play: "normal", heaps: [5, 7] });
  assert.deepEqual([subtraction.heaps, subtraction.takes, twentyOne.total], [[10], [1, 3], 4]);
  await setUp(page, { Parts: "chess 3" });
  assert.match(await fault(page), /“chess” is not one/);
});

pageTest(
  "a refusal marks its field in plain words, and the game and the typing stay",
  async (page) => {
    await open(page, "#game=circular_nim&circles=5");
    await setUp(page, { Rows: "3, -4" });
    assert.match(await fault(page), /“-4”/);
    assert.equal(await page.locator("[aria-invalid]:focus").inputValue(), "3, -4");
    assert.deepEqual((await position(page)).rows, []);

    await setUp(page, { Rows: "3", "Max take": "99" });
    assert.equal(await page.locator("[aria-invalid]").getAttribute("name"), "max_take");
    assert.match(await fault(page), /^[^`]+ The limit is 32\.$/);

    await open(page, '#game=graph&edges=[["a","b"]]&tokens=a');
    await setUp(page, { Edges: `a > ${"b".repeat(3000)}` });
    assert.match(await fault(page), /is too long\. The limit is 200\.$/);
  },
  { refusals: ["422"] },
);

pageTest("Fibonacci Nim's first take follows the heap, unless it was set", async (page) => {
  await open(page, "#game=fibonacci_nim&heap=20");
  await setUp(page, { Heap: "13" });
  assert.equal((await position(page)).max_take, 12);
  assert.match(await page.locator("#explanation .verdict").textContent(), /to move loses/);
  await setUp(page, { "Max take": "3" });
  await setUp(page, { Heap: "30" });
  assert.equal((await position(page)).max_take, 3);
});

pageTest(
  "refusals count places from 1, and name the line and the game of a bad part",
  async (page) => {
    await open(page, "#game=northcott&board=B..R");
    await setUp(page, { Board: "", Rows: "1 9" });
    assert.match(await fault(page), /^Column 9 is off the board/);
    await paste(page, "#game=circular_nim&circles=5");
    await setUp(page, { Circles: "ooxo" });
    assert.match(await fault(page), /character 3/);

    await paste(page, '#game=sum&parts=[{"game":"nim","heaps":[3]}]');
    const bad = {
      "kayles x": /^Line 3, Kayles: “x”/,
      "kayles 1,500": /^Line 3, Kayles: Is/,
      "chess 3": /^Line 3: Start/,
      "nim 5 max take=2": /“max_take”/,
      "kayles 5 + nim 3": /one game to a line/,
      "octal 0.07 10": /as in “octal .* code=/,
      "subtraction 10 1 3": /as in “subtraction .* takes=/,
      "Grundy 9": /Did you mean “Grundy's game”/,
    };
    for (const [line, reason] of Object.entries(bad)) {
      await setUp(page, { Parts: `nim 3\n\n${line}` });
      assert.match(await fault(page), reason);
    }
    await setUp(page, { Parts: "circular nim oo.oo\nWythoff (3, 5)\nsubtraction 9 takes={1,3,4}" });
    const [{ circles }, { heaps }, { takes }] = (await position(page)).parts;
    assert.deepEqual([circles, heaps, takes], [["oo.oo"], [3, 5], [1, 3, 4]]);
    await setUp(page, { Parts: '{"game":"nim","heaps":[4]}' });
    assert.deepEqual((await position(page)).parts[0].heaps, [4]);
  },
  { refusals: ["422"] },
);

pageTest(
  "typing can be had back after a recipe, another game or a reload",
  async (page) => {
    const bringBack = button(page, "Bring back what you typed");
    const rules = () => field(page, "Rules").inputValue();
    await open(page, "#game=custom&rules=n-1&heaps=5&play=misere");
    await setUp(page, { Heaps: "6 7" });
    assert.ok(await bringBack.isHidden());
    await field(page, "Rules").fill("n - 2; half done");
    await page.getByLabel("Recipe").selectOption("at_most_half");
    await settled(page);
    assert.equal((await position(page)).play, "misere");
    await bringBack.click();
    assert.equal(await rules(), "n - 2; half done");

    await click(page, button(page, "Nim"));
    await click(page, button(page, "Invent a game"));
    await field(page, "Rules").fill("a second try");
    await reload(page);
    for (const typed of ["a second try", "n - 2; half done"]) {
      await bringBack.click();
      assert.equal(await rules(), typed);
    }
  },
  { refusals: ["422"] },
);
