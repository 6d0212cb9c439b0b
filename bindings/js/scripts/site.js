// Writes the playground to site/ with the built package as its solver, for any static host.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";

function replaced(page, pattern, text) {
  assert.match(page, pattern, `web/index.html no longer holds ${pattern}.`);
  return page.replace(pattern, text);
}

rmSync("site", { recursive: true, force: true });
cpSync("../../web", "site/assets", { recursive: true });
cpSync("dist", "site/assets/solver", { recursive: true, filter: (file) => !file.endsWith(".ts") });

let page = readFileSync("site/assets/index.html", "utf8");
// web/js/api.js looks for this tag.
page = replaced(page, /<title>/, '<meta name="solver" content="assets/solver/index.js" />$&');
// Only the service has the pages that try out its routes.
page = replaced(page, /<a href="docs\/">[^<]*<\/a>/, "");
writeFileSync("site/index.html", page);
rmSync("site/assets/index.html");
console.log("The playground is in bindings/js/site.");
