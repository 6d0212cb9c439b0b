// The least that a static host does. It serves under a prefix, and knows no media type for .wasm.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const PREFIX = "/some/prefix/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves the files of `folder` at the address `base`, until `stop` is called. */
export async function serveFolder(folder) {
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = path.join(folder, pathname.slice(PREFIX.length) || "index.html");
    const bytes = pathname.startsWith(PREFIX) && (await readFile(file).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "text/plain" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    base: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    stop: () => server.close().closeAllConnections(),
  };
}
