// What runs in a worker: one instance of the WebAssembly module, whose functions are in src/lib.rs.

/** What a worker needs before it can answer. */
export interface Setup {
  module: WebAssembly.Module;
  limits: [name: string, value: bigint][];
}

/** A message to a worker. Only its first has the `setup`. One with no `request` only starts it. */
export interface Job {
  setup?: Setup;
  request?: string;
}

/** A worker's message: a reply, the JSON of a refusal, or why the worker is of no more use. */
export type Result = { reply: string } | { problem: string } | { failure: string };

interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  resize(length: number): void;
  address(): number;
  length(): number;
  set_limit(value: bigint): number;
  route(): number;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
let wasm: Exports;

/** The module's buffer. An address past 2 GiB arrives as a negative number, hence the shift. */
const buffer = () => new Uint8Array(wasm.memory.buffer, wasm.address() >>> 0, wasm.length());

/** Puts `text` in the buffer, and reads what `act` leaves there. */
function exchange(text: string, act: () => number): Result {
  const bytes = encoder.encode(text);
  wasm.resize(bytes.length);
  buffer().set(bytes);
  try {
    return act() ? { reply: decoder.decode(buffer()) } : { problem: decoder.decode(buffer()) };
  } catch (trap) {
    // A panic leaves its message. Running out of memory or of stack leaves none.
    return { failure: decoder.decode(buffer()) || `it ran out of memory or stack (${trap})` };
  }
}

export function handle({ setup, request }: Job): Result {
  if (setup) {
    wasm = new WebAssembly.Instance(setup.module).exports as unknown as Exports;
    wasm.start();
    for (const [name, value] of setup.limits) {
      const result = exchange(name, () => wasm.set_limit(value));
      if (!("reply" in result)) return result;
    }
  }
  return request === undefined ? { reply: "" } : exchange(request, wasm.route);
}
