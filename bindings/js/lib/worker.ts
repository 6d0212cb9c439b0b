// A page's worker.

import { handle } from "./instance.js";

onmessage = ({ data }) => postMessage(handle(data));
