// The native binary, which the tests compare the package with.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";

export const ROOT = path.resolve(import.meta.dirname, "../../..");

/** Starts the service. `ask` gives its reply, or `{ error }` with its problem. */
export async function startNative(binary, flags = []) {
  const all = ["--host", "127.0.0.1", "--port", "0", "--deadline-ms", "600000", ...flags];
  const server = spawn(binary, all, { stdio: ["ignore", "pipe", "inherit"] });
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const origin = line?.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  assert.ok(origin, "The service stopped before it printed its address.");
  // The service ends with this program, and does not keep it running.
  for (const handle of [server, server.stdout]) handle.unref();
  process.on("exit", () => server.kill());
  return {
    async ask(route, body, query) {
      const url = `${origin}/v1/${route}?${new URLSearchParams(query)}`;
      const response = await fetch(url, body === undefined ? {} : { method: "POST", body });
      if (!response.ok) return { error: await response.json() };
      return (query.format ?? "json") === "json" ? response.json() : response.text();
    },
  };
}
