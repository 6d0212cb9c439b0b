// Builds all that `npm pack` takes.

import { execSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";

const run = (command) => execSync(command, { stdio: "inherit" });

run("cargo build --locked --release --target-dir target");
rmSync("dist", { recursive: true, force: true });
// By default the generator would require every field that has a default.
run("openapi-typescript ../../openapi/openapi.json --default-non-nullable false -o lib/api.ts");
run("tsc");

copyFileSync("target/wasm32-unknown-unknown/release/nim_solver_js.wasm", "dist/nim-solver.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
