// Node's worker.

import { parentPort } from "node:worker_threads";

import { handle } from "./instance.js";

parentPort?.on("message", (job) => parentPort?.postMessage(handle(job)));
