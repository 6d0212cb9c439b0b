// The browser that the playground and the JavaScript package are tested in.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

/** The path of a stock Firefox, to use in place of Chromium. It is driven over WebDriver BiDi. */
export const { FIREFOX } = process.env;
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Put chromium on PATH, or set CHROMIUM to its path.");
  return found;
}

export const launchBrowser = () =>
  FIREFOX
    ? firefox.launch({ executablePath: FIREFOX, channel: "moz-firefox" })
    : chromium.launch({ executablePath: findChromium(), args: OFFLINE });
