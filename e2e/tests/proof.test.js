// An invented game's proved rule, and guesses at it.

import assert from "node:assert/strict";
import { button, caption, click, fault, open, paste, position, setUp, status } from "./actions.js";
import { pageTest } from "./harness.js";

const answer = (page, id) => page.locator(`#${id}[aria-busy="false"]:has(p)`).innerText();

async function rule(page) {
  await page.getByText("Show the rule").click();
  return answer(page, "proved-rule");
}

async function guess(page, text) {
  await page.getByLabel("Your guess").fill(text);
  await button(page, "Test my guess").click();
}

pageTest(
  "the proved rule is shown in words, and follows the rules and the ending",
  async (page) => {
    await open(page, "#game=nim&heaps=1");
    await click(page, button(page, "Invent a game"));
    assert.equal(await answer(page, "proved-rule"), "Show the rule");
    assert.match(await rule(page), /n % 7 is 0 or 2[^]*\(0, 1, 0, 1, 2, 3, 2\)/);
    await setUp(page, { Rules: "n - 1; n - 2" });
    assert.match(await rule(page), /n % 3 is 0/);
    await click(page, page.getByLabel("Last move loses"));
    assert.match(await rule(page), /n % 3 is 1/);

    await paste(page, "#game=custom&recipe=circular_stacks&heaps=[[1,2,3,4]]");
    assert.match(await rule(page), /h\[0\] is h\[2\]/);
    assert.ok(await page.locator("#plot").isHidden());
    await paste(page, "#game=custom&recipe=moores_nim&heaps=[[2,3,4]]");
    assert.match(await rule(page), /With 3 piles, this is proved/);
  },
);

pageTest("a guess is proved, or refuted by a heap that can be played", async (page) => {
  await open(page, "#game=custom&rules=n-1;n-3;n-4&heaps=10");
  await guess(page, "n % 7 in (0, 2)");
  assert.match(await answer(page, "guess-verdict"), /^The guess is proved/);
  assert.match(await answer(page, "proved-rule"), /loses exactly when n % 7 in \(0, 2\)\./);
  await guess(page, "grundy < 4");
  await page.locator("#proved-rule", { hasText: "For every heap, grundy < 4." }).waitFor();
  await guess(page, "n % 7 in (0, 2) and n != 7,000");
  await button(page, "Play from 7,000").waitFor();
  await guess(page, "n % 7 in (0, 2) and n < 10**17");
  await click(page, button(page, "Play from 100,000,000,000,000,002"));
  assert.deepEqual((await position(page)).heaps, ["100000000000000002"]);
  assert.match(await answer(page, "guess-verdict"), /^The guess is false/);
  await guess(page, "n % 7 == zero");
  assert.equal(await page.locator("#guess-fault mark").innerText(), "zero");

  await paste(page, "#game=custom&recipe=corner_the_king&heaps=[[7,4]]");
  await guess(page, "(x + y) % 2 == 0");
  await click(page, button(page, "Play from (1, 1)"));
  assert.deepEqual((await position(page)).heaps, [[1, 1]]);
});

pageTest("a game with no proof says why, and still refutes a wrong guess", async (page) => {
  await open(page, "#game=custom&recipe=subtract_a_square&heaps=10");
  assert.match(
    await answer(page, "proved-rule"),
    /^Each plotted heap is exact.* all sizes\.\s+Why\?$/,
  );
  await page.getByText("Why?").click();
  assert.match(await answer(page, "proved-rule"), /isqrt/);
  await guess(page, "n % 5 in (0, 2)");
  await button(page, "Play from 25").waitFor();
});

pageTest(
  "a counterexample with no move names the loser, and a new start keeps the rules",
  async (page) => {
    const rules = "n - 2; n - 5; n - 7";
    await open(page, `#${new URLSearchParams({ game: "custom", rules, heaps: 20 })}`);
    await guess(page, "n % 3 == 0");
    await click(page, button(page, "Play from 1"));
    assert.equal(await status(page), "You have no move, so you lose.");
    assert.equal(await caption(page), "Whoever cannot move loses.");
    await click(page, button(page, "Start a new one"));
    assert.deepEqual([(await position(page)).rules, await status(page)], [rules, "Your move"]);
  },
);

pageTest(
  "advice speaks of a guess, and of no route",
  async (page) => {
    await open(page, "#game=custom&rules=n-1&heaps=5");
    await guess(page, "n % 2");
    await page.getByText("A guess is true or false of a heap").waitFor();
    const detail =
      "If their lost positions suggest a rule to you, `strategy` can try to prove it as a `claim`.";
    const json = { status: 422, code: "limit_exceeded", detail };
    await page.route("**/v1/solve?*", (route) => route.fulfill({ status: 422, json }));
    await setUp(page, { Heaps: "10^18" });
    assert.match(await fault(page), /to you, test it as a guess under The pattern\.$/);
  },
  { refusals: ["422"] },
);
