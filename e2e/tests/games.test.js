// Whole games, played as a visitor plays them.

import assert from "node:assert/strict";
import {
  button,
  click,
  fixDraws,
  link,
  moves,
  open,
  playAgainst,
  playOut,
  position,
  reload,
  typeMove,
  settled,
  showHints,
  spot,
  spotIds,
  stars,
  status,
} from "./actions.js";
import { pageTest, PHONE } from "./harness.js";

const firstStar = (page) => stars(page).first().click();

/** The star says how many tokens to take from its own onwards. */
async function starredRun(page) {
  const first = stars(page).first();
  const take = parseInt(await first.locator(".star").getAttribute("data-text"));
  const [kind, index, start] = (await first.getAttribute("data-spot")).split(":");
  const slots = kind === "circle" ? (await position(page)).circles[index].length : Infinity;
  for (let step = 0; step < take; step++) {
    await spot(page, `${kind}:${index}:${(Number(start) + step) % slots}`).click();
  }
  await page.getByRole("button", { name: `Take ${take} token` }).click();
}

const CORE_GAMES = {
  nim: firstStar,
  circular_nim: starredRun,
  twenty_one: firstStar,
  poker_nim: firstStar,
  northcott: firstStar,
};

for (const [game, move] of Object.entries(CORE_GAMES)) {
  pageTest(`following the stars beats the perfect solver at ${game}`, async (page) => {
    await fixDraws(page);
    await open(page);
    await click(page, page.locator(`#picker button[value="${game}"]`));
    assert.equal((await position(page)).game, game);
    await showHints(page);
    if ((await stars(page).count()) === 0) await click(page, button(page, "Let the solver start"));
    await playOut(page, () => move(page));
    assert.equal(await status(page), "You win!");
    assert.ok((await moves(page)).length >= 3);
    assert.equal(await page.locator(".thrown-away").count(), 0);
  });
}

pageTest("the solver wins a position that is lost for the visitor", async (page) => {
  await open(page, "#game=nim&heaps=1,2,3");
  await playOut(page, () => page.locator("#board button").last().click());
  assert.equal(await status(page), "The solver wins.");
  await click(page, button(page, "Play again"));
  assert.deepEqual((await position(page)).heaps, [1, 2, 3]);
  assert.deepEqual(await moves(page), []);
});

pageTest("each opponent plays the move that the service chooses at its skill", async (page) => {
  const skills = [];
  for (const opponent of ["beginner", "fallible", "perfect"]) {
    await open(page, "#game=nim&play=normal&heaps=9,14,20");
    await playAgainst(page, opponent);
    const asked = page.waitForRequest(/skill=/);
    await click(page, button(page, "Let the solver start"));
    const { search, searchParams } = new URL((await asked).url());
    const data = { game: "nim", play: "normal", heaps: [9, 14, 20] };
    const { chosen_move } = await (await page.request.post(`/v1/solve${search}`, { data })).json();
    assert.deepEqual(await position(page), chosen_move.position);
    assert.equal(await page.locator(".thrown-away").count(), chosen_move.wins ? 0 : 1);
    skills.push(Number(searchParams.get("skill")));
  }
  assert.deepEqual(skills, [0.3, 0.75, 1]);
});

pageTest("a whole game by keyboard keeps the focus on the table", async (page) => {
  await open(page, "#game=nim&play=normal&heaps=2,3");
  const focused = () => page.evaluate(() => document.activeElement.dataset.spot);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  for (let tabs = 0; tabs < 20 && !(await focused()); tabs++) await press("Tab");
  assert.equal(await focused(), "0:0");
  await press("ArrowDown", "ArrowRight", "ArrowRight");
  assert.deepEqual(await spotIds(page.locator(".touched")), ["1:2"]);
  await press("Enter");
  await playOut(page, async () => {
    await showHintsByScript();
    const wanted = (await spotIds(stars(page)))[0];
    for (let keys = 0; keys < 5 && (await focused()) !== wanted; keys++) await press("ArrowRight");
    await press("Space");
  });
  assert.equal(await status(page), "You win!");
  await press("Tab", "Enter");
  assert.equal(link(page), "#game=nim&play=normal&heaps=2,3");
  assert.equal(await focused(), "0:0");

  // Ticks the switch without moving the focus, to learn which key presses win.
  function showHintsByScript() {
    return page.locator("#hints").evaluate((hints) => hints.checked || hints.click());
  }
});

pageTest(
  "two friends share a phone, and a move wraps round the ring",
  async (page) => {
    await open(page, "#game=circular_nim&circles=5");
    await playAgainst(page, "friend");
    const take = async (slots, label) => {
      for (const slot of slots) await spot(page, `circle:0:${slot}`).tap();
      await button(page, label).tap();
      await settled(page);
    };
    await take([4, 0], "Take 2 tokens");
    assert.deepEqual((await position(page)).circles, [".ooo."]);
    assert.equal(await status(page), "Player 2 to move");
    // Picking both ends picks what lies between, and picking a token again puts it back.
    await take([1, 3, 3], "Take 2 tokens");
    await take([3], "Take 1 token");
    assert.equal(await status(page), "Player 2 wins!");
  },
  PHONE,
);

pageTest("a Poker Nim addition comes out of the cache", async (page) => {
  await open(page, "#game=poker_nim&heaps=2,3&left_cache=3");
  await playAgainst(page, "friend");
  await click(page, spot(page, "0:3"));
  const { heaps, left_cache } = await position(page);
  assert.deepEqual([heaps, left_cache], [[4, 3], 1]);
  assert.equal(await status(page), "Player 2 to move (Right)");
});

pageTest("the general view plays a whole game", async (page) => {
  await open(page, "#game=octal&code=0.77&heaps=5,3");
  assert.equal(await page.locator("#board .token").count(), 8);
  await showHints(page);
  await playOut(page, () => firstStar(page));
  assert.equal(await status(page), "You win!");
});

pageTest("every game's example opens, takes a move and reopens from its link", async (page) => {
  await open(page);
  await playAgainst(page, "friend");
  await showHints(page);
  const menu = page.getByLabel("More games");
  const games = await menu.locator("option:enabled").evaluateAll((all) => all.map((o) => o.value));
  assert.ok(games.length >= 11);
  for (const game of games) {
    await menu.selectOption(game);
    await settled(page);
    await click(page, page.locator("#hint-list button"));
    assert.equal((await moves(page)).length, 1, game);
    const reached = await position(page);
    assert.equal(reached.game, game);
    await reload(page);
    assert.deepEqual(await position(page), reached);
    await showHints(page);
  }
});

pageTest("a huge position falls back to numbers, and no count is rounded", async (page) => {
  await open(page, "#game=nim&heaps=9223372036854775807,9007199254740993");
  await playAgainst(page, "friend");
  assert.deepEqual(await page.locator(".heap b").allInnerTexts(), [
    "9,223,372,036,854,775,807",
    "9,007,199,254,740,993",
  ]);
  await typeMove(page, { Heap: "1", Take: "9,007,199,254,740,995" });
  await reload(page);
  assert.deepEqual((await position(page)).heaps, ["9214364837600034812", "9007199254740993"]);
});
