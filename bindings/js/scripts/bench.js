// The built package beside the native command line, in CPU time. Exits with 1 if a target is missed.
// The argument is the path of a native binary. By default one is built.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const MAX_GZIPPED = 1_000_000;
const MAX_ROW_RATIO = 4;
const ROUNDS = 7;
const SOLVES = 20_000;
const SMALL = { game: "nim", heaps: [3, 4, 5] };
const ROW = { game: "circular_nim", rows: [1_000_000] };
const TYPED = { game: "custom", recipe: "subtract_a_square", heaps: [100_000] };
const MANY = Array.from({ length: SOLVES }, (_, at) => ({
  game: "nim",
  heaps: [97, 89, 83, 79].map((prime) => 1 + ((at * 7919) % prime)),
}));

let binary = process.argv[2];
if (!binary) {
  execFileSync("cargo", ["build", "--profile", "lto"], { cwd: "../..", stdio: "inherit" });
  binary = "../../target/lto/nim-solver";
}

/** The program of a new Node process. Its time is that of all threads, so compiling counts. */
async function timed(fromImport) {
  const { readFileSync } = await import("node:fs");
  const positions = readFileSync(0, "utf8").split("\n").map(JSON.parse);
  const now = () => [Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e3, Date.now()];
  let [start, reply] = [now()];
  const solver = await (await import("nim-solver")).createSolver();
  if (!fromImport) start = now();
  for (const position of positions) reply = await solver.solve(position, { limit: 1 });
  const [cpu, wall] = now().map((end, at) => end - start[at]);
  console.log(JSON.stringify({ cpu, wall, reply }));
}

function inPackage(input, fromImport) {
  const flags = ["--input-type=module", "--eval", `await (${timed})(${fromImport})`];
  return JSON.parse(execFileSync(process.execPath, flags, { input }));
}

function natively(input) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$0" solve - --limit 1 --format json';
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { stdout, stderr, status } = spawnSync("bash", ["-c", script, binary], options);
  assert.equal(status, 0, stderr);
  const [user, system] = stderr.split(" ").map(Number);
  return { cpu: 1e3 * (user + system), reply: JSON.parse(stdout.trim().split("\n").at(-1)) };
}

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/** Prints a row of times for one position, and returns the package's as a multiple of the native. */
function compare(label, positions, fromImport = false) {
  const input = positions.map((position) => JSON.stringify(position)).join("\n");
  const rounds = Array.from({ length: ROUNDS }, () => {
    const [own, native] = [inPackage(input, fromImport), natively(input)];
    assert.deepEqual(own.reply, native.reply);
    return [own.cpu, own.wall, native.cpu, own.cpu / native.cpu];
  });
  const [cpu, wall, native, ratio] = [0, 1, 2, 3].map((at) => median(rounds.map((row) => row[at])));
  const times = [cpu, wall, native].map((ms) => Number((ms / positions.length).toPrecision(3)));
  console.log(`| ${label} | ${times.join(" | ")} | ${ratio.toFixed(1)} |`);
  return ratio;
}

const files = readdirSync("dist").filter((name) => !name.endsWith(".ts"));
const contents = files.map((name) => readFileSync(`dist/${name}`));
const total = (buffers) => buffers.reduce((sum, { length }) => sum + length, 0);
const gzipped = total(contents.map((bytes) => gzipSync(bytes)));
console.log(`The module and its scripts have ${total(contents)} bytes, and ${gzipped} gzipped.\n`);

console.log("| Task | Package, CPU ms | Package, elapsed ms | Native, CPU ms | Times |");
console.log("|---|---|---|---|---|");
compare("From import to the first answer", [SMALL], true);
compare("A solve of four Nim heaps", MANY);
const rowRatio = compare("A Circular Nim row of 1,000,000, cold", [ROW]);
compare("Subtract-a-square at 100,000, cold", [TYPED]);
process.exitCode = Number(gzipped > MAX_GZIPPED || rowRatio > MAX_ROW_RATIO);
