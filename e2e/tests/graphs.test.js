// Games on a graph, and Hackenbush.

import assert from "node:assert/strict";
import {
  caption,
  click,
  fault,
  inView,
  moves,
  open,
  paste,
  picked,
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
import { pageTest, PHONE } from "./harness.js";

/** A link to the graph with these arrows, such as "ab bc". */
const graph = (arrows, fields) =>
  `#${new URLSearchParams({ game: "graph", edges: JSON.stringify(arrows.split(" ").map((arrow) => [...arrow])), tokens: "a", ...fields })}`;

pageTest("a graph is typed as arrows, drawn, and played token by token", async (page) => {
  await open(page, '#game=graph&edges=[["a","b"]]&tokens=a&against=friend');
  await setUp(page, { Edges: "top > 7 > end\ntop -> end", Tokens: "top 7" });
  assert.deepEqual((await position(page)).tokens, ["top", 7]);
  assert.equal(await page.locator(".graph path").count(), 3);
  const targets = () => spotIds(page.locator("button.node"));
  await spot(page, "token:0").click();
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
  await setUp(page, { Tokens: '["alone"]' });
  assert.deepEqual((await position(page)).tokens, ["alone"]);
});

pageTest("a graph with a cycle is drawn until someone leaves the cycle", async (page) => {
  await open(page, '#game=graph&edges=[["a","b"]]&tokens=a');
  assert.ok(await page.locator("#drawn").isHidden());
  await setUp(page, { Edges: "a > b > a\nb > c > d\ne > e", Tokens: "b" });
  assert.match(await page.locator("#drawn").innerText(), /never ends/);
  assert.ok(await inView(page.locator("#drawn")));
  assert.match(await caption(page), /Drawn with best play/);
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

/** For each arrow, the names of the nodes that it touches, from its tail to its tip. */
function nodesAlongArrows() {
  const nodes = [...document.querySelectorAll(".node")];
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  return [...document.querySelectorAll(".graph path")].map((path) => {
    const names = [];
    for (let length = 0; length <= path.getTotalLength(); length += 3) {
      const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
      const at = boxes.findIndex(
        (it) => it.left < x && x < it.right && it.top < y && y < it.bottom,
      );
      if (at >= 0 && names.at(-1) !== nodes[at].textContent) names.push(nodes[at].textContent);
    }
    return names.join("");
  });
}

pageTest(
  "no arrow crosses a third node",
  async (page) => {
    let seed = 1;
    const node = () => "abcdefgh"[(seed = (seed * 48271) % 2147483647) % 8];
    const random = () => [...new Set(Array.from({ length: 14 }, () => node() + node()))].join(" ");
    await open(page, "#game=nim&heaps=1");
    for (const arrows of [
      "ab bc ca bd",
      "ab bc cd da ad ac bb",
      ...Array.from({ length: 8 }, random),
    ]) {
      await paste(page, graph(arrows, { tokens: arrows[0] }));
      const ends = (await position(page)).edges.map((edge) => [...new Set(edge)].join(""));
      assert.deepEqual(await page.evaluate(nodesAlongArrows), ends, arrows);
    }
  },
  PHONE,
);

pageTest("a click on a node with a token picks that token, and moves no other", async (page) => {
  await open(page, graph("ab bc", { tokens: "a,b" }));
  await click(page, spot(page, "node:b"));
  assert.deepEqual([await picked(page), await moves(page)], [["token:1"], []]);
});

pageTest("a winning move that only goes round gets an =, and no star", async (page) => {
  const stalling = () => spotIds(page.getByRole("button", { name: /only stalls/ }));
  await open(page, graph("ab ba az"));
  await showHints(page);
  assert.deepEqual(await spotIds(page.locator(".node.winning")), ["node:z"]);
  assert.deepEqual(await stalling(), ["node:b"]);
  assert.match(await page.locator("#hint-list").innerText(), /1 winning move, and 1 that only/);

  // A slower win that cannot come back keeps its star.
  await paste(page, graph("ab bc cz az"));
  assert.deepEqual(await spotIds(page.locator(".node.winning")), ["node:b", "node:z"]);

  await paste(page, "#game=custom&rules=0+if+n==1;3-n+if+n>0&heaps=1");
  assert.deepEqual(await stalling(), ["{heap:0,leave:[2]}"]);
});

pageTest("the secret of a drawn graph needs no theory of values", async (page) => {
  await open(page, graph("ab bc ca"));
  const secret = await page.locator("#explanation").textContent();
  assert.match(secret, /“a” → “b” → “c” → “a”.*keep.* going/);
  assert.doesNotMatch(secret, /value/);
});

pageTest(
  "Hackenbush names an edge by its nodes, whose names are drawn whole",
  async (page) => {
    await open(page, "#game=hackenbush&edges=[[1,2]]&ground=1&against=friend");
    await setUp(page, { Edges: "soil - trunk - blossom\nsoil - toadstool", Ground: "soil" });
    const cut = await page
      .locator(".joint")
      .evaluateAll((all) => all.map((name) => name.scrollWidth > name.clientWidth));
    assert.deepEqual(cut, [false, false, false, false]);
    await click(page, spot(page, "edge:1"));
    assert.match((await moves(page))[0], /Cut the edge between “trunk” and “blossom”/);
    const secret = await page.locator("#explanation").textContent();
    assert.match(secret, /Branch through “soil” and “toadstool”/);
    assert.doesNotMatch(secret, /edge \d/);
  },
  PHONE,
);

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
