// What each board draws, and how a move is made on it.

import assert from "node:assert/strict";
import {
  button,
  caption,
  click,
  confirm,
  inView,
  pick,
  playAgainst,
  open,
  picked,
  playOut,
  position,
  reload,
  showHints,
  spot,
  spotIds,
  stars,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

pageTest("21 opens at 0 and marks each losing number, and a circle opens whole", async (page) => {
  await open(page);
  await click(page, button(page, "21"));
  assert.equal((await position(page)).total, 0);
  await click(page, button(page, "Circular Nim"));
  assert.match((await position(page)).circles.join(), /^o+$/);

  await open(page, "#game=twenty_one&total=19");
  assert.deepEqual(await spotIds(page.locator(".number", { hasText: "loses" })), ["21", "22"]);
});

pageTest("a pick that fits no move is explained, and the picks stay", async (page) => {
  await open(page, "#game=circular_nim&circles=ooooo.oo.&against=friend");
  for (const slot of [3, 4, 6]) await spot(page, `circle:0:${slot}`).click();
  assert.match(await caption(page), /across a gap/);
  assert.deepEqual(await picked(page), ["circle:0:3", "circle:0:4"]);
  for (const slot of [2, 1]) await spot(page, `circle:0:${slot}`).click();
  assert.match(await caption(page), /at most 3 tokens/);
  await click(page, button(page, "Take 3 tokens"));
  assert.deepEqual((await position(page)).circles, ["oo....oo."]);

  await spot(page, "circle:0:0").click();
  await button(page, "Put back").click();
  assert.deepEqual(await picked(page), []);
});

pageTest("Kayles's pins fall where they are picked, and stay there", async (page) => {
  await open(page, "#game=kayles&heaps=8,2&against=friend");
  const pins = () =>
    page
      .locator(".alley")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((pin) => (pin.dataset.spot ? "i" : ".")).join("")),
      );
  const rounds = [
    [
      ["0:5", "0:6"],
      ["iiiii..i", "ii"],
      [1, 5, 2],
    ],
    [["0:4"], ["iiii...i", "ii"], [1, 4, 2]],
    [["0:7"], ["iiii....", "ii"], [4, 2]],
    [["0:1"], ["i.ii....", "ii"], [1, 2, 2]],
    [["1:1"], ["i.ii....", "i."], [1, 2, 1]],
  ];
  for (const [picks, standing, heaps] of rounds) {
    for (const id of picks) await spot(page, id).click();
    await click(page, page.locator(".confirm"));
    assert.deepEqual([await pins(), (await position(page)).heaps], [standing, heaps]);
  }
  await reload(page);
  assert.deepEqual(await pins(), ["i.ii....", "i."]);
});

pageTest("Wythoff's queen reaches the corner by the stars", async (page) => {
  await open(page, "#game=wythoff&heaps=9,12");
  await showHints(page);
  assert.equal(await page.locator("#board button").count(), 30);
  assert.deepEqual(await spotIds(stars(page)), ["4:7"]);
  await playOut(page, () => stars(page).first().click());
  assert.equal(await status(page), "You win!");
  assert.equal(await spot(page, "0:0").locator(".queen").count(), 1);
});

pageTest("tokens on the staircase move down a step", async (page) => {
  await open(page, "#game=staircase_nim&steps=1,0,3&against=friend");
  await click(page, spot(page, "2:1"));
  assert.deepEqual((await position(page)).steps, [1, 2, 1]);
  assert.deepEqual(await spotIds(page.locator(".stair .token")), ["0:0", "1:0", "1:1", "2:0"]);
});

pageTest("picks outlast a change of hints or opponent, and a middle one stays", async (page) => {
  await open(page, "#game=circular_nim&circles=8");
  const three = ["circle:0:1", "circle:0:2", "circle:0:3"];
  await pick(page, ...three);
  await showHints(page);
  await playAgainst(page, "friend");
  assert.deepEqual(await picked(page), three);
  await pick(page, "circle:0:2");
  assert.deepEqual(await picked(page), three);
  assert.match(await caption(page), /other picks need that one/);
  await confirm(page);
  assert.deepEqual([(await position(page)).circles, await picked(page)], [["o...oooo"], []]);
});

pageTest(
  "a pin with two neighbours waits for the player to say which goes with it",
  async (page) => {
    await open(page, "#game=dawsons_kayles&heaps=7&against=friend");
    await pick(page, "0:3");
    assert.deepEqual(await spotIds(page.locator(".next")), ["0:2", "0:4"]);
    assert.ok(await page.locator(".confirm").isDisabled());
    await pick(page, "0:4");
    await confirm(page);
    assert.deepEqual(await spotIds(page.locator("button.pin")), [
      "0:0",
      "0:1",
      "0:2",
      "0:5",
      "0:6",
    ]);
  },
);

pageTest(
  "the reason for refusing a pick is in view in a short window, and clear of the buttons",
  async (page) => {
    await open(page, "#game=circular_nim&circles=15");
    const { y, height } = await page.locator(".confirm").boundingBox();
    await page.setViewportSize({ width: 1280, height: Math.ceil(y + height) + 10 });
    await pick(page, "circle:0:0", "circle:0:4");
    assert.match(await caption(page), /too far away/);
    assert.ok(await inView(page.locator("#caption")));
    const [button, remark] = await Promise.all(
      [".confirm", "#caption"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(button.y + button.height <= remark.y + 1);
  },
);
