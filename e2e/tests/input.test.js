// Double clicks, the keyboard and small screens.

import assert from "node:assert/strict";
import {
  button,
  caption,
  click,
  field,
  inView,
  moves,
  open,
  paste,
  settled,
  showHints,
  spot,
  status,
} from "./actions.js";
import { pageTest, PHONE } from "./harness.js";

pageTest(
  "a double click or a held key plays one move",
  async (page) => {
    await open(page, "#game=poker_nim&heaps=3,4&right_cache=5&against=friend");
    await spot(page, "0:2").hover();
    // The reply comes between the two clicks, and puts a move of the other player's under the pointer.
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await settled(page);
    }
    assert.equal((await moves(page)).length, 1);

    await spot(page, "1:3").focus();
    for (let presses = 0; presses < 2; presses++) {
      await page.keyboard.down("Enter");
      await settled(page);
    }
    assert.equal((await moves(page)).length, 2);
    await page.keyboard.up("Enter");

    await button(page, "Undo").focus();
    for (let presses = 0; presses < 2; presses++) {
      await page.keyboard.down("Enter");
      await settled(page);
    }
    assert.equal((await moves(page)).length, 1);
  },
  { chromiumOnly: "a click count that does not depend on timing" },
);

pageTest(
  "a game finished by keyboard shows its winner, whatever is pressed next",
  async (page) => {
    await open(page, "#game=nim&play=normal&heaps=0,0,0,0,0,0,0,0,0,0,0,1");
    await spot(page, "11:0").focus();
    await spot(page, "11:0").evaluate((token) => token.scrollIntoView());
    for (const key of ["Enter", "Enter"]) {
      await page.keyboard.press(key);
      await settled(page);
    }
    assert.equal(await status(page), "You win!");
    const { y, height } = await page.locator("#status").boundingBox();
    assert.ok(y >= 0 && y + height <= 480, `The result is at ${y}.`);
  },
  { viewport: { width: 320, height: 480 } },
);

pageTest("after a move by keyboard, the caption has the solver's reply", async (page) => {
  await open(page, "#game=nim&heaps=3,4,5");
  await spot(page, "2:4").focus();
  await page.keyboard.press("Enter");
  await settled(page);
  assert.match(await caption(page), /^Solver: Take/);
  await page.keyboard.press("ArrowLeft");
  assert.match(await caption(page), /^Take/);
});

/** The text on the board that a star lies over. */
function coveredText() {
  const stars = [...document.querySelectorAll("#board .star")].map((star) =>
    star.getBoundingClientRect(),
  );
  const texts = document.createTreeWalker(document.querySelector("#board"), NodeFilter.SHOW_TEXT);
  const covered = [];
  while (texts.nextNode()) {
    const range = new Range();
    range.selectNode(texts.currentNode);
    const box = range.getBoundingClientRect();
    // A line's box is taller than its digits, and a star's corners are round.
    const across = (star) => Math.min(star.right, box.right) - Math.max(star.left, box.left);
    const down = (star) => Math.min(star.bottom, box.bottom) - Math.max(star.top, box.top);
    if (stars.some((star) => across(star) > 3 && down(star) > 5))
      covered.push(texts.currentNode.data);
  }
  return { stars: stars.length, covered };
}

pageTest(
  "on a phone, stars cover no number, labels can be read and the menu cuts no name",
  async (page) => {
    for (const game of [
      "circular_nim&play=normal&circles=oooooooo.oooooooooooooo.&rows=13",
      "twenty_one&total=9",
    ]) {
      await open(page, `#game=${game}`);
      await showHints(page);
      const { stars, covered } = await page.evaluate(coveredText);
      assert.ok(stars > 0, game);
      assert.deepEqual(covered, [], game);
    }
    const size = await page
      .locator(".number small")
      .first()
      .evaluate((label) => getComputedStyle(label).fontSize);
    assert.ok(parseFloat(size) >= 12);

    const spare = await page.getByLabel("More games").evaluate((menu) => {
      const { width } = menu.getBoundingClientRect();
      menu.style.width = "max-content";
      return width - menu.getBoundingClientRect().width;
    });
    assert.ok(spare >= 0);
  },
  PHONE,
);

pageTest(
  "on a phone, rows stay in one line, a graph's pieces are apart and the rules are in view",
  async (page) => {
    const boxes = (selector) =>
      page
        .locator(selector)
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    await open(page);
    for (const game of ["nim&heaps=8", "kayles&heaps=24"]) {
      await paste(page, `#game=${game}`);
      assert.equal(new Set((await boxes("#board [data-spot]")).map(({ y }) => y)).size, 1, game);
    }

    const names = ["longname", "another1", "third123", "fourth12", "fifth123"];
    const edges = JSON.stringify(names.map((name) => ["top", name]));
    await paste(page, `#game=graph&edges=${edges}&tokens=top,top,${names}`);
    const pieces = await boxes(".site > *");
    assert.equal(pieces.length, 12);
    // A token touches the rim of its own node.
    const overlap = (a, b) =>
      Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    assert.deepEqual(
      pieces.filter((a) => pieces.some((b) => a !== b && overlap(a, b))),
      [],
    );

    await click(page, button(page, "Invent a game"));
    assert.ok(await inView(field(page, "Rules")));
  },
  PHONE,
);
