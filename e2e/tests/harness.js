// Starts the real binary and a real browser once, and gives each test a fresh page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { FIREFOX, launchBrowser } from "./browser.js";
import { serveFolder } from "./static-host.js";

const ROOT = path.resolve(import.meta.dirname, "../..");
const BINARY = path.resolve(ROOT, process.env.NIM_SOLVER ?? "target/debug/nim-solver");
/** A folder that bindings/js has written, to test in place of the binary. No service then runs. */
const { SITE } = process.env;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let host;
let browser;
/** The server's address, such as http://127.0.0.1:40123. */
export let origin;

async function announcedAddress(output) {
  for await (const line of createInterface({ input: output })) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (address) return address[0];
  }
  throw new Error("The server stopped before it printed its address.");
}

async function startService() {
  // On a busy machine, the default deadline would refuse a large picture.
  const flags = ["--host", "127.0.0.1", "--port", "0", "--deadline-ms", "60000"];
  const server = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "inherit"] });
  const address = await announcedAddress(server.stdout);
  server.stdout.resume();
  return { base: `${address}/`, stop: () => server.kill() };
}

before(async () => {
  host = await (SITE ? serveFolder(path.resolve(ROOT, SITE)) : startService());
  origin = new URL(host.base).origin;
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  host?.stop();
});

const NO_SERVICE = new Error("It needs the service.");

/** Skips the rest of a test if it is run against `SITE`. */
export function needService() {
  if (SITE) throw NO_SERVICE;
}

/** A test that sends requests of its own, or watches the page's, needs the service. */
async function newPage(context) {
  const page = await context.newPage();
  for (const name of SITE ? ["request", "route", "waitForRequest"] : []) {
    Object.defineProperty(page, name, { get: needService });
  }
  return page;
}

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
  test(name, { skip: FIREFOX && chromiumOnly }, async (running) => {
    const context = await browser.newContext({ baseURL: host.base, ...options });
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
      await body(await newPage(context));
      assert.deepEqual(faults, []);
    } catch (error) {
      if (error !== NO_SERVICE) throw error;
      running.skip(error.message);
    } finally {
      await context.close();
    }
  });
}
