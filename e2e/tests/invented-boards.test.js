// How invented games are drawn and played.

import assert from "node:assert/strict";
import {
  button,
  caption,
  click,
  confirm,
  moves,
  open,
  paste,
  pick,
  picked,
  playOut,
  position,
  setUp,
  showHints,
  spot,
  spotIds,
  stars,
  status,
  typeMove,
} from "./actions.js";
import { pageTest } from "./harness.js";

const recipe = (name, heaps) => `#game=custom&recipe=${name}&heaps=${heaps}&against=friend`;
const heaps = async (page) => (await position(page)).heaps;

pageTest("Chomp is a bar, and the stars leave the solver its poisoned square", async (page) => {
  // The search for a proof of Chomp takes seconds, and finds none.
  await page.route("**/v1/strategy", () => {});
  await open(page, "#game=custom&recipe=chomp&heaps=[[4,4,4]]");
  assert.equal(await page.locator("button.chocolate").count(), 11);
  await spot(page, "0:1:2").hover();
  assert.deepEqual(await spotIds(page.locator(".touched")), ["0:1:2", "0:1:3", "0:2:2", "0:2:3"]);
  await showHints(page);
  await playOut(page, () => stars(page).first().click());
  assert.equal(await status(page), "You win!");
  assert.equal(await page.locator(".chocolate").getAttribute("aria-label"), "The poisoned square");
});

pageTest("coins are picked, then turned or slid", async (page) => {
  const row = async () => (await page.locator(".coins button").allInnerTexts()).join("");
  await open(page, recipe("mock_turtles", "THTTH"));
  assert.equal(await row(), "THTTH");
  await pick(page, "0", "1", "4", "2");
  assert.match(await caption(page), /No move changes place 2 along with those/);
  await click(page, button(page, "Turn 3 coins"));
  assert.deepEqual([await row(), await heaps(page)], ["HTTTT", [0]]);

  await paste(page, recipe("welter", "[[1,4,9]]"));
  await pick(page, "9", "2");
  await click(page, button(page, "Slide from 9 to 2"));
  assert.deepEqual(await heaps(page), [[1, 2, 4]]);
});

pageTest("linked counts are piles, whose tokens are picked and then confirmed", async (page) => {
  await open(page, recipe("moores_nim", "[[2,3,4,5]]"));
  await pick(page, "0:1:0", "0:1:1", "0:3:4", "0:0:0");
  assert.match(await caption(page), /No move does that as well/);
  assert.deepEqual(await picked(page), ["0:1:1", "0:1:2", "0:3:4"]);
  await click(page, button(page, "Leave (2, 1, 4, 4)"));
  assert.deepEqual(await heaps(page), [[2, 1, 4, 4]]);
  await showHints(page);
  await pick(page, ...(await spotIds(stars(page))));
  assert.match(await page.locator(".confirm").innerText(), /\(wins\)$/);

  // A count may grow, and a pick that fits one move brings the rest of it.
  await paste(page, recipe("never_the_same_step", "[[9,0]]"));
  await pick(page, "0:0:2");
  assert.match(await caption(page), /No move leaves 2/);
  await pick(page, "0:0:7");
  await confirm(page);
  assert.deepEqual(await heaps(page), [[7, 2]]);
});

pageTest(
  "a move that piles cannot show is a button, and piles that outgrow the table are numbers",
  async (page) => {
    const rules = "(a - 1, b); [(a, 0), (0, b)] if a * b > 0; (0, 50) if a > 0";
    await open(
      page,
      `#${new URLSearchParams({ game: "custom", state: "a, b", rules, heaps: "[[2,3]]", against: "friend" })}`,
    );
    await click(page, page.locator(".choice", { hasText: "to heaps of" }));
    assert.equal(await page.locator(".line").count(), 4);
    await click(page, page.locator(".choice", { hasText: "(0, 50)" }));
    assert.deepEqual(await page.locator(".heap b").allInnerTexts(), ["(0, 50)", "(0, 3)"]);
  },
);

pageTest("huge heaps of an invented game are played from a list, or by typing", async (page) => {
  await open(page, "#game=custom&rules=n-1;n-3;n-4&heaps=5");
  await setUp(page, { Heaps: "10^18" });
  await click(
    page,
    page.locator(".choice", { hasText: "Take 4, leaving 999,999,999,999,999,996." }),
  );
  // That left 4 more than a multiple of 7, so the solver took 4.
  assert.deepEqual(await heaps(page), ["999999999999999992"]);
  await setUp(page, { Heaps: await page.locator(".heap b").innerText() });
  assert.deepEqual(await heaps(page), ["999999999999999992"]);

  await paste(page, recipe("wythoff", "[[1000000000000,2000000000000]]"));
  await typeMove(page, { Leave: "5 1,000,000,000,005" });
  assert.deepEqual(await heaps(page), [[5, 1_000_000_000_005]]);
});

pageTest("Chomp speaks of squares, and Moore's Nim of piles", async (page) => {
  await page.route("**/v1/strategy", () => {});
  const words = async () =>
    (await page.locator("#table, #history, .verdict, .bits").allTextContents()).join(" ");
  await open(page, recipe("chomp", "[[4,4,4]]"));
  await showHints(page);
  await click(page, spot(page, "0:1:2"));
  assert.match((await moves(page))[0], /Eat the square in row 2, column 3\./);
  assert.doesNotMatch(await words(), /heap/i);

  await paste(page, recipe("moores_nim", "[[2,3,4]]"));
  assert.match(await words(), /take 1 from pile 2 and 2 from pile 3, leaving \(2, 2, 2\)/);
  assert.doesNotMatch(await words(), /heap/i);
  await paste(page, recipe("moores_nim", "[[2,3,40]]"));
  assert.doesNotMatch(await words(), /heap/i);
});
