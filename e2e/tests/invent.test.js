// Rules of a player's own.

import assert from "node:assert/strict";
import {
  button,
  click,
  fault,
  field,
  link,
  moves,
  open,
  paste,
  playAgainst,
  playOut,
  position,
  reload,
  settled,
  setUp,
  showHints,
  stars,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

const drawn = (page, text) => page.locator(`#plot svg[aria-label*="starting ${text}"]`).waitFor();

/** The rules are tried as they are typed, and are refused until all that they need is there. */
const HALF_TYPED = { refusals: ["422"] };

const openMore = (page) => page.locator("#more summary").click();

async function invent(page) {
  await open(page, "#game=nim&heaps=1");
  await click(page, button(page, "Invent a game"));
  await openMore(page);
}

pageTest(
  "typed rules are plotted and played at once, and the link holds them",
  async (page) => {
    await invent(page);
    const rules = "n - k for k in steps\nn - most if n % 2 == 0";
    await setUp(page, { Rules: rules, Constants: "steps = 1, 3\nmost = 2", Heaps: "7" });
    await drawn(page, "0, 1, 2, 1, 0");
    await open(page, link(page));
    assert.equal(await field(page, "Rules").inputValue(), rules);
    assert.deepEqual((await position(page)).constants, { most: 2, steps: [1, 3] });
    await showHints(page);
    await playOut(page, () => stars(page).first().click());
    assert.equal(await status(page), "You win!");
  },
  HALF_TYPED,
);

pageTest(
  "a game of two numbers gets a grid of won and lost, under either ending",
  async (page) => {
    await invent(page);
    await setUp(page, { State: "a, b", Rules: "(a - 1, b); (a, b - 2)", Heaps: "(3, 5)" });
    assert.deepEqual((await position(page)).heaps, [[3, 5]]);
    await drawn(page, "(0, 0), (0, 1), (0, 4)");
    assert.equal(await page.locator("#plot .cell").count(), 21 * 21);
    await click(page, page.getByLabel("Last move loses"));
    await drawn(page, "(0, 2), (0, 3), (0, 6)");

    await open(page, "#game=wythoff&heaps=2,3");
    await page.getByText("The pattern").click();
    await drawn(page, "(0, 0), (1, 2), (2, 1), (3, 5)");
  },
  HALF_TYPED,
);

pageTest(
  "a mistake in the rules is marked where it is",
  async (page) => {
    await invent(page);
    const mistakes = {
      "\n  n - 1\nn - k for k in rnage(3)": "rnage",
      "n - 1; n - 2^k for k in range(3)": "^",
      "n - 1\nn // (n - 3) - 9": "/",
    };
    for (const [rules, word] of Object.entries(mistakes)) {
      await setUp(page, { Rules: rules, Heaps: "5" });
      assert.equal(await page.locator("#setup-fault mark").innerText(), word);
      const start = await field(page, "Rules").evaluate((input) => input.selectionStart);
      assert.equal(start, rules.indexOf(word));
    }
    await setUp(page, { Rules: "n" });
    assert.match(await fault(page), /^[^`]+ tick Passes under More [^`]+$/);
    await setUp(page, { Rules: "(a - 1, b)", State: "a, b" });
    assert.match(await fault(page), /one heap of two counts is “\(3, 5\)”/);
    await field(page, "State").fill("n");
    await setUp(page, { Rules: "n - 1" });
    assert.equal(await fault(page), "");
  },
  { refusals: ["422"] },
);

pageTest("rules that look like JSON or markup stay text", async (page) => {
  await invent(page);
  await setUp(page, { Rules: "[]", Heaps: "4" });
  await reload(page);
  assert.equal((await position(page)).rules, "[]");
  await setUp(page, { Rules: "n-b for b in [1] if 0<b>0&1" });
  assert.match(await page.locator("#rules").innerText(), /0<b>0&1/);
  const continued = "n - k\nfor k in (1, 2)";
  await setUp(page, { Rules: continued });
  assert.equal(await page.locator("#rules code").last().innerText(), continued);
});

pageTest("every recipe opens, takes a move and is given back by its form", async (page) => {
  const { recipes } = await (await page.request.get("/v1/games")).json();
  assert.ok(recipes.length >= 10);
  await invent(page);
  await playAgainst(page, "friend");
  await showHints(page);
  // Patterns and proofs have their own tests, and some take seconds.
  await page.getByText("The pattern").click();
  for (const { name, rules, valid, coins } of recipes) {
    await page.getByLabel("Recipe").selectOption(name);
    await settled(page);
    const start = await position(page);
    assert.deepEqual([start.rules, start.valid, start.coins], [rules, valid, coins], name);
    assert.equal(await page.getByLabel("Recipe").inputValue(), name);
    await click(page, page.locator("#hint-list button"));
    assert.equal((await moves(page)).length, 1, name);
    await setUp(page, {});
    assert.deepEqual(await position(page), start, name);
  }
});

pageTest("coins may be drawn, and the same rules without coins are no recipe", async (page) => {
  await open(page, "#game=custom&recipe=turning_turtles&heaps=THTTH");
  assert.deepEqual((await position(page)).heaps, [1, 4]);
  await setUp(page, { Heaps: "HHT" });
  await reload(page);
  const { heaps, coins } = await position(page);
  assert.deepEqual([heaps, coins], [[0, 1], true]);
  await openMore(page);
  await field(page, "Coins").uncheck();
  await setUp(page, {});
  assert.equal(await page.getByLabel("Recipe").evaluate((menu) => menu.selectedIndex), 0);
});

pageTest(
  "what the rules do is shown while they are typed",
  async (page) => {
    const preview = (text) => page.locator("#preview", { hasText: text }).waitFor();
    await open(page, "#game=custom&rules=n-1&heaps=7");
    await field(page, "Rules").fill("n - 4; n - 1; n - 3");
    await preview("From 7 you may leave 6, 4 or 3.");
    await field(page, "Rules").fill("[2, n - 2]; n - k");
    await preview("“k” is not defined");
    await field(page, "Heaps").fill("10^18");
    await field(page, "Rules").fill("[2, n - 2] if n > 2; n - 1");
    await preview("From 7 you may leave 6 or [2, 5].");
    assert.equal((await position(page)).rules, "n-1");
  },
  HALF_TYPED,
);

pageTest(
  "the form shows Rules and Heaps, and new rules inherit nothing from a recipe",
  async (page) => {
    const playRules = async (rules) => {
      await field(page, "Rules").fill(rules);
      await click(page, button(page, "Play these rules"));
      return position(page);
    };
    await open(page, "#game=custom&recipe=turning_turtles&heaps=2,3");
    const labels = await page.locator("#setup-form label:visible").allInnerTexts();
    assert.deepEqual(labels, ["Rules", "Heaps"]);
    assert.equal(await page.locator("#more summary").innerText(), "More (coins)");
    assert.equal((await playRules("m for m in range(n)")).coins, undefined);
    assert.equal(await page.locator("#title").innerText(), "Rules of your own");

    await paste(page, "#game=custom&recipe=welter&heaps=[[1,4,9]]");
    const { state, valid, heaps } = await playRules("n - 2");
    assert.deepEqual([state, valid, heaps], ["n", undefined, [20]]);

    // The names that the rules go on using are kept.
    await paste(page, "#game=custom&recipe=corner_the_king&heaps=[[7,4]]");
    assert.deepEqual((await playRules("(x - 2, y); (x, y - 1)")).heaps, [[7, 4]]);
  },
  HALF_TYPED,
);

pageTest(
  "a change to part of a recipe keeps the rest of it",
  async (page) => {
    await open(page, "#game=custom&recipe=turning_turtles&heaps=2,3");
    await field(page, "Rules").press("Control+End");
    await field(page, "Rules").pressSequentially(" if m != 1");
    await click(page, button(page, "Play these rules"));
    const { rules, coins } = await position(page);
    assert.deepEqual([rules.endsWith("if m != 1"), coins], [true, true]);
  },
  HALF_TYPED,
);
