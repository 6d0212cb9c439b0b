// An invented game's proved rule, and guesses at it.

import assert from "node:assert/strict";
import { button, click, open, paste, position, setUp } from "./actions.js";
import { pageTest } from "./harness.js";

const answer = (page, id) => page.locator(`#${id}[aria-busy="false"]:has(p)`).innerText();

async function guess(page, text) {
  await page.getByLabel("Your guess").fill(text);
  await button(page, "Test my guess").click();
}

pageTest(
  "the proved rule is shown in words, and follows the rules and the ending",
  async (page) => {
    await open(page, "#game=nim&heaps=1");
    await click(page, button(page, "Invent a game"));
    assert.match(await answer(page, "proved-rule"), /n % 7 is 0 or 2[^]*\(0, 1, 0, 1, 2, 3, 2\)/);
    await setUp(page, { Rules: "n - 1; n - 2" });
    assert.match(await answer(page, "proved-rule"), /n % 3 is 0/);
    await click(page, page.getByLabel("Last move loses"));
    assert.match(await answer(page, "proved-rule"), /n % 3 is 1/);

    await paste(page, "#game=custom&recipe=circular_stacks&heaps=[[1,2,3,4]]");
    assert.match(await answer(page, "proved-rule"), /h\[0\] is h\[2\]/);
    assert.ok(await page.locator("#plot").isHidden());
  },
);

pageTest("a guess is proved, or refuted by a heap that can be played", async (page) => {
  await open(page, "#game=custom&rules=n-1;n-3;n-4&heaps=10");
  await guess(page, "n % 7 in (0, 2)");
  assert.match(await answer(page, "guess-verdict"), /^The claim is proved/);
  await guess(page, "n % 7 in (0, 2) and n < 10**17");
  await click(page, button(page, "Play from 100,000,000,000,000,002"));
  assert.deepEqual((await position(page)).heaps, ["100000000000000002"]);
  assert.match(await answer(page, "guess-verdict"), /^The claim is false/);
  await guess(page, "n % 7 == zero");
  assert.equal(await page.locator("#guess-fault mark").innerText(), "zero");

  await paste(page, "#game=custom&recipe=corner_the_king&heaps=[[7,4]]");
  await guess(page, "(x + y) % 2 == 0");
  await click(page, button(page, "Play from (1, 1)"));
  assert.deepEqual((await position(page)).heaps, [[1, 1]]);
});

pageTest("a game with no proof says why, and still refutes a wrong guess", async (page) => {
  await open(page, "#game=custom&recipe=subtract_a_square&heaps=10");
  assert.match(await answer(page, "proved-rule"), /^No rule is proved[^]*isqrt/);
  await guess(page, "n % 5 in (0, 2)");
  await button(page, "Play from 25").waitFor();
});
