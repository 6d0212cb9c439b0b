// The package as users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";

import { launchBrowser } from "../../../e2e/tests/browser.js";
import { serveFolder } from "../../../e2e/tests/static-host.js";
import { ROOT } from "./support.js";

const PACKAGE = path.join(ROOT, "bindings/js");
const project = mkdtempSync(path.join(tmpdir(), "nim-solver-"));
const run = (command, ...flags) => execFileSync(command, flags, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(path.join(project, name), text);

write("package.json", '{"type": "module"}');
const packed = run("npm", "pack", "--silent", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);

const browser = await launchBrowser();
after(() => browser.close().then(() => rmSync(project, { recursive: true })));

/** The first block of `language` in a page of the docs. */
const example = (page, language) =>
  readFileSync(path.join(ROOT, page), "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
const OPPONENT = example("docs/javascript.md", "html");

async function visit({ base, stop }, act) {
  const page = await browser.newPage();
  try {
    await page.goto(base);
    await act(page);
  } finally {
    await page.close();
    await stop();
  }
}

/** Plays the example from 3 4 5, always taking one token from the last heap that has any. */
async function loseToTheOpponent(page) {
  const tokens = page.getByRole("button");
  await page.getByText("Your move.").waitFor();
  for (let left = 12; left > 0; left = await tokens.count()) {
    await tokens.last().click();
    await tokens.nth(left - 1).waitFor({ state: "detached" });
    if (left === 12) await page.getByText("My move: Take 3 from heap 1").waitFor();
  }
  assert.equal(await page.locator("#news").innerText(), "You lose.");
}

test("the docs' programs run in Node, and print what they say", () => {
  const program = example("docs/javascript.md", "js");
  write("manual.js", program);
  const promised = [...program.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  assert.equal(run(process.execPath, "manual.js"), promised);
  write("readme.js", example("bindings/js/README.md", "js"));
  assert.match(run(process.execPath, "readme.js"), /^The player to move wins/);
});

test("the types accept a right program and refuse wrong calls", () => {
  copyFileSync(path.join(PACKAGE, "tests/consumer.ts"), path.join(project, "consumer.ts"));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(path.join(PACKAGE, "node_modules/.bin/tsc"), ...flags, "consumer.ts"), "");
});

test("the docs' opponent plays in a page with no bundler", async () => {
  write("index.html", OPPONENT);
  await visit(await serveFolder(project), loseToTheOpponent);
});

test("the opponent plays under Vite, both built and in development", async () => {
  write("index.html", OPPONENT.replace("./node_modules/nim-solver/dist/index.js", "nim-solver"));
  const config = { root: project, base: "./", logLevel: "warn" };
  await build(config);
  await visit(await serveFolder(path.join(project, "dist")), loseToTheOpponent);
  const vite = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  const [base] = (await vite.listen()).resolvedUrls.local;
  await visit({ base, stop: () => vite.close() }, loseToTheOpponent);
});

test("a page runs on during a call, stops it, and has the stack for deep rules", async () => {
  write("index.html", "<!doctype html>");
  await visit(await serveFolder(project), async (page) => {
    const seen = await page.evaluate(async () => {
      const { createSolver } = await import("./node_modules/nim-solver/dist/index.js");
      const solver = await createSolver({ request_work: 2n ** 62n, table_work: 2n ** 62n });
      const solve = (rules, heap, signal) =>
        solver.solve({ game: "custom", rules, heaps: [heap] }, { signal }).then(
          ({ outcome }) => outcome,
          (error) => error.name,
        );
      const endless = "0 for k in range(10**13) if k * k % 4 == 3";
      const nested = (depth) => `n - ${"abs(".repeat(depth)}1${")".repeat(depth)}`;
      return [
        await solve(endless, 1, AbortSignal.timeout(200)),
        await solve(nested(25), 10n ** 18n),
        await solve(nested(1500), 9),
        await solve("n - 1 if is_prime(n) else n - 1", 100_001),
      ];
    });
    assert.deepEqual(seen, ["TimeoutError", "P", "Refusal", "N"]);
  });
});
