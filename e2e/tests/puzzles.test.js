// Fair starts and puzzles.

import assert from "node:assert/strict";
import {
  button,
  click,
  fixDraws,
  link,
  moves,
  open,
  position,
  reload,
  showHints,
  spot,
  stars,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

const verdict = (page) => page.locator("#puzzle-verdict").textContent();
const solved = async (page) =>
  (await page.request.post("/v1/solve", { data: await position(page) })).json();

pageTest(
  "a new game is a new start that the first player can win, under the same ending",
  async (page) => {
    await fixDraws(page);
    for (const game of [
      "nim&play=normal&heaps=1",
      "northcott&board=B.R",
      "kayles&play=misere&heaps=1",
      "wythoff&heaps=1,2",
    ]) {
      await open(page, `#game=${game}`);
      const { play } = await position(page);
      const starts = new Set();
      for (let draw = 0; draw < 3; draw++) {
        await click(page, button(page, "New game"));
        const analysis = await solved(page);
        assert.deepEqual([analysis.outcome, analysis.position.play], ["N", play], link(page));
        assert.equal(await page.locator(".general").count(), 0, link(page));
        starts.add(link(page));
      }
      assert.ok(starts.size > 1, game);
    }
  },
);

pageTest(
  "each core game sets a puzzle with one winning move, and hides the hints and the pattern",
  async (page) => {
    await fixDraws(page);
    await open(page);
    for (const title of ["Nim", "Circular Nim", "21", "Poker Nim", "Northcott's game"]) {
      await click(page, button(page, title));
      await showHints(page);
      await page.locator("#pattern").evaluate((pattern) => (pattern.open = true));
      await click(page, button(page, `A puzzle in ${title}`));
      assert.match(await status(page), /^Find the only winning move/, title);
      assert.equal((await solved(page)).winning_move_count, 1, title);
      assert.equal(await stars(page).count(), 0);
      assert.ok(await page.locator("#explanation").isHidden());
      assert.ok(await page.locator("#plot").isHidden());
    }
  },
);

pageTest(
  "a wrong answer can be tried again without being told, and a right one is praised",
  async (page) => {
    await open(page, "#game=nim&play=normal&heaps=2,5&puzzle=yes");
    await click(page, spot(page, "0:1"));
    assert.match(await verdict(page), /^Not that one/);
    assert.doesNotMatch((await moves(page))[0], /Better/);
    await click(page, button(page, "Restart"));
    assert.equal(await verdict(page), "");
    await click(page, spot(page, "1:2"));
    await reload(page);
    assert.match(await verdict(page), /^Solved/);
  },
);

pageTest("a link cannot call a position with three winning moves a puzzle", async (page) => {
  await open(page, "#game=nim&heaps=5,4,3,4&puzzle=yes");
  assert.equal(await status(page), "Your move");
});

pageTest("the day's puzzle lasts all day, and changes with the date", async (page) => {
  const puzzles = [];
  for (const time of ["2027-03-01T00:10", "2027-03-01T23:50", "2027-03-02T00:10"]) {
    await open(page);
    await page.evaluate((time) => {
      window.Date = class extends Date {
        constructor(...given) {
          super(...(given.length > 0 ? given : [time]));
        }
      };
    }, time);
    await click(page, button(page, "Today’s puzzle"));
    assert.match(await status(page), /^Find the only winning move/);
    puzzles.push(await position(page));
  }
  assert.deepEqual(puzzles[0], puzzles[1]);
  assert.notEqual(puzzles[1].game, puzzles[2].game);
});

pageTest("puzzles in Circular Nim vary", async (page) => {
  await fixDraws(page);
  await open(page, "#game=circular_nim&circles=5");
  const puzzles = new Set();
  for (let draw = 0; draw < 10; draw++) {
    await click(page, button(page, "A puzzle in Circular Nim"));
    puzzles.add(link(page));
  }
  assert.ok(puzzles.size >= 8, `${puzzles.size} puzzles`);
});

pageTest("a puzzle's link hides the answer, though hints were on", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5");
  await showHints(page);
  await open(page, "#game=nim&play=normal&heaps=2,5&puzzle=yes");
  assert.match(await status(page), /^Find the only winning move/);
  assert.equal(await stars(page).count(), 0);
  assert.ok(await page.locator("#explanation").isHidden());
});
