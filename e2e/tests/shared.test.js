// Invented games whose heaps share numbers.

import assert from "node:assert/strict";
import {
  button,
  click,
  field,
  moves,
  open,
  paste,
  position,
  reload,
  setUp,
  typeMove,
} from "./actions.js";
import { pageTest } from "./harness.js";

const onBoard = (page) => page.locator("#shared").innerText();
const invented = (fields) =>
  `#${new URLSearchParams({ game: "custom", against: "friend", ...fields })}`;

pageTest(
  "shared numbers are typed under More, shown on the board and kept in the link",
  async (page) => {
    await open(page, invented({ rules: "n - 1", heaps: 7 }));
    await page.locator("#more summary").click();
    await field(page, "Shared").fill("last = 2, kept = 1,000");
    await field(page, "Rules").fill(
      "leave(n - k, last=k, kept=kept) for k in (1, 2, 3) if k != last",
    );
    await page.getByText("From 7 you may leave 6 (with last = 1) or 4 (with last = 3).").waitFor();
    await setUp(page, {});
    assert.equal(await onBoard(page), "Now kept = 1,000 and last = 2.");
    await click(page, button(page, "Take 3, leaving 4 with last = 3."));
    await reload(page);
    assert.equal(await onBoard(page), "Now kept = 1,000 and last = 3.");
  },
  { refusals: ["422"] },
);

pageTest("moves that differ only in shared numbers can each be made", async (page) => {
  const shared = '{"side":0}';
  const rules = "leave((a - 1, b), side=s) for s in (0, 1)";
  await open(page, invented({ state: "a, b", rules, heaps: "[[2,2]]", shared }));
  await click(page, page.locator(".choice", { hasText: "with side = 1" }));
  assert.equal(await onBoard(page), "Now side = 1.");

  const many = "leave(m, side=s) for m in range(n) for s in (0, 1)";
  await paste(page, invented({ rules: many, heaps: 61, shared }));
  await typeMove(page, { Leave: "5", Shared: "side = 1" });
  assert.match((await moves(page))[0], /^Player 1: Take 56, leaving 5 with side = 1\./);
});

pageTest(
  "two heaps that share numbers get a grid, and a counterexample sets them all",
  async (page) => {
    const rules = "leave(n - 1, turn=1 - turn) if turn == 0; leave(n - 2, turn=0) if turn == 1";
    await open(page, invented({ rules, heaps: "3,4", shared: '{"turn":0}', valid: "turn <= 1" }));
    assert.match(await page.locator("#pattern-subject").innerText(), /each pair with turn = 0$/);
    await page.locator('#plot svg[aria-label*="starting (0, 0), (0, 3)"]').waitFor();
    await page.getByLabel("Your guess").fill("heaps[0] + heaps[1] == 0 and turn == 0");
    await button(page, "Test my guess").click();
    await click(page, button(page, "Play from 0 and 0 with turn = 1"));
    const { heaps, shared } = await position(page);
    assert.deepEqual([heaps, shared], [[0, 0], { turn: 1 }]);
    assert.match(await page.locator("#guess-verdict").innerText(), /^The guess is false/);
  },
);
