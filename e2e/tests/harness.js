// Starts the real binary and a real browser once, and gives each test a fresh page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium, firefox } from "playwright-core";

const ROOT = path.resolve(import.meta.dirname, "../..");
const BINARY = path.resolve(ROOT, process.env.NIM_SOLVER ?? "target/debug/nim-solver");
/** The path of a stock Firefox, to use in place of Chromium. It is driven over WebDriver BiDi. */
const { FIREFOX } = process.env;
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let server;
let browser;
/** The server's address, such as http://127.0.0.1:40123. */
export let origin;

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Put chromium on PATH, or set CHROMIUM to its path.");
  return found;
}

async function announcedAddress(output) {
  for await (const line of createInterface({ input: output })) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (address) return address[0];
  }
  throw new Error("The server stopped before it printed its address.");
}

before(async () => {
  const flags = ["--host", "127.0.0.1", "--port", "0"];
  server = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "inherit"] });
  origin = await announcedAddress(server.stdout);
  server.stdout.resume();
  browser = await (FIREFOX
    ? firefox.launch({ executablePath: FIREFOX, channel: "moz-firefox" })
    : chromium.launch({ executablePath: findChromium(), args: OFFLINE }));
});

after(async () => {
  await browser?.close();
  server?.kill();
});

/** The solver pauses before each move so that the eye can follow, which a test need not sit through. */
function shortenPauses() {
  const { setTimeout } = window;
  window.setTimeout = (act, ms = 0, ...rest) => setTimeout(act, Math.min(ms, 20), ...rest);
}

/**
 * A test with a page of its own. It fails on any request to another host, and on any console
 * error but the browser's own note of a failed request where the test lists it in `refusals`.
 * `chromiumOnly` says what the test needs that Firefox's driver lacks.
 */
export function pageTest(name, body, { refusals = [], chromiumOnly, ...options } = {}) {
  test(name, { skip: FIREFOX && chromiumOnly }, async () => {
    const context = await browser.newContext({ baseURL: origin, ...options });
    context.setDefaultTimeout(60_000);
    await context.addInitScript(shortenPauses);
    const faults = [];
    context.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(request.url());
    });
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => {
      const text = message.text();
      // Any invented game is asked for its proof, and many have none.
      const allowed = message.location().url.endsWith("/v1/strategy")
        ? [...refusals, "422"]
        : refusals;
      const expected =
        /^Failed to load resource/.test(text) && allowed.some((r) => text.includes(r));
      if (message.type() === "error" && !expected) faults.push(text);
    });
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
