// The general view, and moves that are typed.

import assert from "node:assert/strict";
import {
  button,
  caption,
  moves,
  open,
  paste,
  playAgainst,
  position,
  showHints,
  spotIds,
  stars,
  status,
  typeMove,
} from "./actions.js";
import { pageTest } from "./harness.js";

const asked = (page) =>
  page.locator(".move-form [name]").evaluateAll((all) => all.map(({ name }) => name));

pageTest("a list of moves is counted, and hints bring its stars to the top", async (page) => {
  await open(page, "#game=wythoff&heaps=20,30");
  assert.equal(await page.locator(".extent").innerText(), "70 legal moves.");
  const first = page.locator(".choice").first();
  assert.deepEqual(await spotIds(first), ["{take:[0,1]}"]);
  await showHints(page);
  assert.match(await first.getAttribute("aria-label"), /Winning move\.$/);
});

pageTest("without hints, a large position does not give its winning move away", async (page) => {
  await open(page, "#game=nim&heaps=1000,600");
  assert.doesNotMatch(await page.locator("#table").evaluate((table) => table.outerHTML), /400/);
  await showHints(page);
  assert.deepEqual(await spotIds(stars(page)), ["{heap:0,take:400}"]);
});

pageTest(
  "any kind of move can be typed",
  async (page) => {
    await open(page, "#game=poker_nim&heaps=1000,1000&left_cache=50&against=friend");
    await typeMove(page, { Heap: "first", Add: "7" });
    assert.match(await caption(page), /“first” is not a place/);
    await typeMove(page, { Heap: "3" });
    assert.match(await page.locator("#failure-text").innerText(), /no heap 3/);
    await typeMove(page, { Heap: "2", Add: "7" });
    assert.deepEqual((await position(page)).heaps, [1000, 1007]);

    const parts = [
      { game: "nim", heaps: [500] },
      { game: "kayles", heaps: [9] },
      { game: "nim", heaps: [200] },
    ];
    await open(page, `#game=sum&parts=${JSON.stringify(parts)}&against=friend`);
    await typeMove(page, { Part: "2: Kayles", Take: "2", Leave: "3 4" });
    assert.deepEqual(await asked(page), ["part", "take"]);
    assert.deepEqual((await position(page)).parts[1].heaps, [3, 4]);
  },
  { refusals: ["422"] },
);

pageTest(
  "the form can make every game's best move, and asks for no needless field",
  async (page) => {
    const { games } = await (await page.request.get("/v1/games")).json();
    await open(page);
    // With no list of moves, even a small position gets the form.
    const json = { moves: [], move_count: 1000, next_offset: 0 };
    await page.route("**/v1/moves?*", (route) => route.fulfill({ json }));
    for (const { game, example } of games.filter(({ game }) => game !== "sum")) {
      const solved = await (await page.request.post("/v1/solve", { data: example })).json();
      const fields = Object.entries(example).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      await paste(page, `#${new URLSearchParams([...fields, ["against", "friend"]])}`);
      for (const name of await asked(page)) {
        const value = solved.best_move.move[name];
        const isPlace = typeof value === "number" && !["take", "add"].includes(name);
        const text = isPlace ? `${value + 1}` : [value].flat().join(" ") || (value ? "none" : "");
        await page.locator(`.move-form [name="${name}"]`).fill(text);
      }
      await typeMove(page, {});
      assert.deepEqual(await position(page), solved.best_move.position, game);
    }
    await paste(page, "#game=nim&heaps=1000");
    assert.deepEqual(await asked(page), ["take"]);
    await paste(page, "#game=circular_nim&rows=100,200");
    assert.deepEqual(await asked(page), ["row", "start", "take"]);
  },
);

pageTest("a typed move in a sum outlasts a change of hints or opponent", async (page) => {
  const inner = { game: "sum", parts: [{ game: "wythoff", heaps: [200, 300] }] };
  await open(page, `#game=sum&parts=${JSON.stringify([{ game: "nim", heaps: [500] }, inner])}`);
  await page.getByLabel("Part", { exact: true }).selectOption({ label: "2.1: Wythoff" });
  await page.locator(".move-form").getByLabel("Take").fill("(7, 7)");
  await showHints(page);
  await playAgainst(page, "friend");
  await typeMove(page, {});
  assert.deepEqual((await position(page)).parts[1].parts[0].heaps, [193, 293]);
  assert.equal((await moves(page)).length, 1);
});

pageTest("the general view names the colour to move, and can show every heap", async (page) => {
  await open(page, '#game=northcott&rows=[{"blue":0,"red":50}]&width=99&to_move=right');
  assert.equal(await status(page), "Your move (Red)");

  await paste(page, `#game=nim&heaps=${Array(520).fill(2)}`);
  assert.equal(await page.locator(".heap").count(), 500);
  await button(page, "Show more of the other 20").click();
  assert.equal(await page.locator(".heap small").last().innerText(), "Heap 520");
});
