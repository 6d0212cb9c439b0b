// Games on a graph, and Hackenbush.

import assert from "node:assert/strict";
import {
  caption,
  click,
  fault,
  moves,
  open,
  playOut,
  position,
  reload,
  settled,
  setUp,
  showHints,
  spot,
  spotIds,
  stars,
  status,
} from "./actions.js";
import { pageTest } from "./harness.js";

pageTest("a graph is typed as arrows, drawn, and played token by token", async (page) => {
  await open(page, '#game=graph&edges=[["a","b"]]&tokens=a&against=friend');
  await setUp(page, { Edges: "top > 7 > end\ntop -> end", Tokens: "top 7" });
  assert.deepEqual((await position(page)).tokens, ["top", 7]);
  assert.equal(await page.locator(".graph path").count(), 3);
  const targets = () => spotIds(page.locator("button.node"));
  assert.deepEqual(await targets(), ["node:7", "node:end"]);
  await spot(page, "token:1").click();
  assert.deepEqual(await targets(), ["node:end"]);
  await click(page, spot(page, "node:end"));
  await reload(page);
  assert.deepEqual((await position(page)).tokens, ["top", "end"]);
  assert.match(await caption(page), /token 2 from .* to “end”/);
  await spot(page, "token:1").click();
  assert.match(await caption(page), /No arrow/);
});

pageTest("following the stars wins on the graph that the menu opens", async (page) => {
  await open(page, "#game=nim&heaps=1");
  await page.getByLabel("More games").selectOption("graph");
  await settled(page);
  await showHints(page);
  await playOut(page, async () => {
    await page.locator("#board .token.winning").first().click();
    await page.locator(".node.winning").first().click();
  });
  assert.equal(await status(page), "You win!");
});

pageTest("edges are read as people write them, and a stray token is queried", async (page) => {
  await open(page, '#game=graph&edges=[["a","b"]]&tokens=a');
  await setUp(page, { Edges: "a - b\nb to c\nc-d; (d, e)\ne f\nf > half-way" });
  const edges = (await position(page)).edges.map((edge) => edge.join(" "));
  assert.deepEqual(edges, ["a b", "b c", "c d", "d e", "e f", "f half-way"]);
  for (const line of ["a -", "a <-> b", "a then b", "a-b, b-c", "a: b", "a > - > b"]) {
    await setUp(page, { Edges: line });
    assert.equal(await fault(page), `Write “${line}” as names with “>” between them.`);
  }
  await setUp(page, { Edges: "start > end", Tokens: "strat" });
  assert.match(await fault(page), /no.* node “strat”. Did you mean one of “start”/i);
  await setUp(page, { Tokens: '["strat"]' });
  assert.deepEqual((await position(page)).tokens, ["strat"]);
});

pageTest("a graph with a cycle is drawn until someone leaves the cycle", async (page) => {
  await open(page, '#game=graph&edges=[["a","b"]]&tokens=a');
  assert.ok(await page.locator("#drawn").isHidden());
  await setUp(page, { Edges: "a > b > a\nb > c > d\ne > e", Tokens: "b" });
  assert.match(await page.locator("#drawn").innerText(), /never ends/);
  const paths = await page
    .locator(".graph path")
    .evaluateAll((all) => all.map((path) => path.getTotalLength()));
  assert.equal(paths.filter((length) => length > 50).length, 5);
  await showHints(page);
  assert.deepEqual(await spotIds(page.getByRole("button", { name: /Keeps the draw/ })), ["node:a"]);
  await click(page, spot(page, "node:a"));
  assert.deepEqual([(await position(page)).tokens, await status(page)], [["b"], "Your move"]);
  await click(page, spot(page, "node:c"));
  assert.match((await moves(page))[2], /Threw away the draw/);
  assert.equal(await status(page), "The solver wins.");
  assert.ok(await page.locator("#drawn").isHidden());
});

pageTest("a Hackenbush edge is cut where it stands, and what it held up falls", async (page) => {
  await open(page, "#game=hackenbush&edges=[[1,2]]&ground=1&against=friend");
  await setUp(page, { Edges: "g - a\na - g\na - b - c\nc - c\nh - d", Ground: "g, h" });
  const fallen = () =>
    page
      .locator(".bush path")
      .evaluateAll((all) => all.flatMap((path, index) => (path.matches(".fallen") ? index : [])));
  assert.deepEqual([await page.locator("button.cut").count(), await fallen()], [6, []]);
  await click(page, spot(page, "edge:0"));
  assert.deepEqual(await fallen(), [0]);
  await click(page, spot(page, "edge:1"));
  await reload(page);
  assert.deepEqual(await fallen(), [0, 2, 3, 4]);
  assert.deepEqual((await position(page)).edges, [
    ["a", "g"],
    ["h", "d"],
  ]);
});

pageTest("following the stars wins the Hackenbush that the menu opens", async (page) => {
  await open(page, "#game=nim&heaps=1");
  await page.getByLabel("More games").selectOption("hackenbush");
  await settled(page);
  assert.equal(await page.locator("button.cut").count(), 11);
  await showHints(page);
  await playOut(page, () => stars(page).first().click());
  assert.equal(await status(page), "You win!");
});
