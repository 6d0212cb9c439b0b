// Links, the curl command and the API docs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { button, click, link, open, paste, position, settled, spot } from "./actions.js";
import { needService, origin, pageTest } from "./harness.js";

// People keep links. Add to this list, and never change or remove an entry.
const KEPT_LINKS = {
  "#game=nim&heaps=7": { game: "nim", play: "misere", heaps: [7] },
  "#game=nim&play=normal&heaps=3,0,5": { game: "nim", play: "normal", heaps: [3, 0, 5] },
  "#game=nim&play=misere&heaps=9007199254740993": { heaps: ["9007199254740993"] },
  "#game=circular_nim&play=misere&circles=oo..ooo.,ooo&rows=%5B%5D&max_take=3": {
    circles: ["oo..ooo.", "ooo"],
    rows: [],
  },
  "#game=twenty_one&play=misere&total=5&target=31&max_step=4": {
    total: 5,
    target: 31,
    max_step: 4,
  },
  "#game=poker_nim&play=normal&heaps=3,4&left_cache=1&right_cache=2&to_move=right": {
    left_cache: 1,
    right_cache: 2,
    to_move: "right",
  },
  "#game=northcott&play=normal&to_move=left&board=B...R.,.BR...": {
    rows: [
      { blue: 0, red: 4 },
      { blue: 1, red: 2 },
    ],
    width: 6,
  },
  "#game=northcott&rows=%5B%7B%22blue%22%3A0,%22red%22%3A50%7D%5D&width=99": {
    rows: [{ blue: 0, red: 50 }],
    width: 99,
  },
  "#game=octal&play=normal&heaps=9,4&code=0.137": { heaps: [9, 4], code: "0.137" },
  "#game=subtraction&play=normal&heaps=20&takes=1,3,4": { heaps: [20], takes: [1, 3, 4] },
  '#game=sum&parts=[{"game":"nim","heaps":[9007199254740993]}]': {
    parts: [{ game: "nim", play: "normal", heaps: ["9007199254740993"] }],
  },
  "#game=nim&heaps=3,4&against=fallible&first=solver&solver=heap:1,take:1": { heaps: [3, 3] },
  "#game=custom&heaps=9&rules=n+-+1%3B+n+-+k&constants=%7B%22k%22:4%7D": {
    rules: "n - 1; n - k",
    constants: { k: 4 },
  },
  "#game=hackenbush&edges=%5B%5B1,2%5D,%5B2,3%5D%5D&ground=%5B1%5D&against=friend&friend=edge:1": {
    edges: [[1, 2]],
    ground: [1],
  },
  "#game=kayles&heaps=7&against=friend&friend=heap:0,take:2,leave:%5B1,4%5D,mirrored": {
    heaps: [1, 4],
  },
};

pageTest("kept links open the positions they always did", async (page) => {
  for (const [kept, expected] of Object.entries(KEPT_LINKS)) {
    await open(page, kept);
    const opened = await position(page);
    assert.equal(await page.locator("#failure-text").textContent(), "", kept);
    assert.deepEqual(opened, { ...opened, ...expected }, kept);
  }
});

pageTest("a link pasted over the address opens without a reload", async (page) => {
  await open(page);
  await paste(page, "#game=21&total=9");
  assert.equal((await position(page)).total, 9);
});

pageTest("a link survives being found in text", async (page) => {
  for (const dotted of [
    "#game=northcott&board=B...R...,.B..R...",
    "#game=circular_nim&circles=o.oo..",
  ]) {
    await open(page, dotted);
    const shown = await position(page);
    // What a chat program keeps: up to a run of dots, and no punctuation at the end.
    const found = link(page)
      .split("..")[0]
      .replace(/[^a-z\d]+$/i, "");
    assert.equal(found, link(page));
    await open(page, found);
    assert.deepEqual(await position(page), shown);
  }
});

pageTest(
  "a bad link pasted into an open tab leaves the game and its link",
  async (page) => {
    await open(page, "#game=nim&heaps=3,4&against=friend");
    await click(page, spot(page, "0:2"));
    const good = page.url();
    const nim = "#game=nim&heaps=3";
    for (const bad of [
      "#game=nym",
      `${nim}&you=heap:0,take:9`,
      `${nim}&you=%7D`,
      `${nim}&against=x`,
    ]) {
      await paste(page, bad);
      assert.match(
        await page.locator("#failure-text").innerText(),
        /^That link does not open/,
        bad,
      );
      await click(page, button(page, "Dismiss"));
      await page.waitForURL(good);
    }
    await button(page, "Copy link").click();
    await page.getByText("Link copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), good);
  },
  { refusals: ["422"], permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest(
  "the copied link is the address, and the copied command runs",
  async (page) => {
    await open(page, "#game=nim&heaps=9007199254740993,9007199254740992");
    const copy = async (name, done) => {
      await button(page, name).click();
      await page.getByText(done).waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    assert.equal(await copy("Copy link", "Link copied."), page.url());
    needService();
    const command = await copy("Copy as curl", "Command copied.");
    const reply = execFileSync("sh", ["-c", command], { stdio: "pipe" });
    assert.equal(JSON.parse(reply).grundy, 1);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest(
  "markup in a link stays text, and a game is still ready",
  async (page) => {
    const markup = "<b id=planted>x</b>";
    const text = encodeURIComponent(markup);
    for (const hostile of [`#game=${text}`, `#game=nim&heaps=1&${text}=1`]) {
      await open(page, hostile);
      await page.locator("#failure-text").getByText("That link does not open.").waitFor();
      assert.ok((await page.locator("#failure-text").innerText()).includes(markup), hostile);
      assert.equal(await page.locator("#planted").count(), 0);
      assert.ok((await page.locator("#board button").count()) > 0);
    }
  },
  { refusals: ["422"] },
);

/** Runs `body` with the address of a proxy that serves the service under /games/. */
async function behindPrefix(body) {
  needService();
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith("/games/")) return outgoing.writeHead(404).end();
    const forward = request(origin + url.slice("/games".length), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forward);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  try {
    await body(`http://127.0.0.1:${proxy.address().port}/games/`);
  } finally {
    proxy.close().closeAllConnections();
  }
}

pageTest("the playground works behind a path prefix", (page) =>
  behindPrefix(async (base) => {
    await page.goto(`${base}#game=nim&heaps=2`);
    await settled(page);
    await click(page, spot(page, "0:1"));
    assert.equal(
      link(page),
      "#game=nim&play=misere&heaps=2&you=heap:0,take:1&solver=heap:0,take:1",
    );
    assert.ok((await page.locator("#curl").innerText()).includes(`${base}v1/solve`));
  }),
);

pageTest('"Try it out" in the API docs solves a position, behind a path prefix', (page) =>
  behindPrefix(async (base) => {
    await page.goto(base);
    await page.getByRole("link", { name: "API docs" }).click();
    const solve = page.locator(".opblock-post", { has: page.locator('[data-path="/v1/solve"]') });
    await solve.locator(".opblock-summary-control").click();
    await solve.locator(".try-out__btn").waitFor();
    const tryOut = solve.getByRole("button", { name: "Try it out" });
    if (await tryOut.isVisible()) await tryOut.click();
    // The example is sent as it stands: Swagger UI takes typing in only after a delay.
    await solve.locator("textarea", { hasText: '"game"' }).waitFor();
    await solve.getByRole("button", { name: "Execute" }).click();
    const reply = await solve.locator(".live-responses-table .highlight-code pre").innerText();
    const shown = JSON.parse(reply);
    const solved = await (await page.request.post("/v1/solve", { data: shown.position })).json();
    assert.match(shown.outcome, /^[NP]$/);
    assert.deepEqual([shown.outcome, shown.grundy], [solved.outcome, solved.grundy]);
  }),
);

pageTest("a problem's type leads to what its code means", async (page) => {
  const { type } = await (await page.request.post("/v1/solve", { data: { game: "x" } })).json();
  await page.goto(type);
  await page.locator(".opblock").first().waitFor();
  assert.match(await page.locator("#errors :target:visible").innerText(), /invalid_position/);
});
