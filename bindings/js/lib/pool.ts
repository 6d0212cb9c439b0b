// The workers, and the calls that wait for them.

import type { Job, Result, Setup } from "./instance.js";
import { Refusal } from "./refusal.js";

/** A worker of a page or of Node. Only Node's have `ref`, which keeps the program running. */
export interface Thread {
  postMessage(job: Job): void;
  terminate(): void;
  ref?(): void;
  unref?(): void;
}

/** What differs between a page and Node. */
export interface Host {
  compile(): Promise<WebAssembly.Module>;
  spawn(receive: (result: Result) => void): Thread;
}

interface Call {
  request: string | undefined;
  signal: AbortSignal | undefined;
  resolve(reply: string): void;
  reject(reason: unknown): void;
}

interface Member {
  thread: Thread;
  isSetUp: boolean;
  call?: Call;
  /** Ends the thread, if its aborted call has not finished by then. */
  timer?: ReturnType<typeof setTimeout>;
}

/**
 * A busy worker reads no messages, so only ending it stops a call, and that loses its tables. An
 * aborted call is rejected at once, but its worker has this long to finish and so to be kept.
 */
const GRACE_MS = 100;

const closed = () => new Error("The solver has been closed.");

export class Pool {
  readonly #host: Host;
  readonly #size: number;
  readonly #members = new Set<Member>();
  /** One listener serves all the calls that share a signal, since Node warns of many. */
  readonly #watched = new WeakSet<AbortSignal>();
  #waiting: Call[] = [];
  #setup?: Setup;
  #isClosed = false;

  constructor(host: Host, size: number) {
    this.#host = host;
    this.#size = size;
  }

  /** Starts the first worker while the module compiles, and waits until it can answer. */
  async start(limits: Setup["limits"]): Promise<void> {
    try {
      this.#spawn();
      this.#setup = { module: await this.#host.compile(), limits };
      await this.call(undefined, undefined);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  call(request: string | undefined, signal: AbortSignal | undefined): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw closed();
      signal?.throwIfAborted();
      if (signal && !this.#watched.has(signal)) {
        this.#watched.add(signal);
        signal.addEventListener("abort", () => this.#abort(signal), { once: true });
      }
      this.#waiting.push({ request, signal, resolve, reject });
      this.#dispatch();
    });
  }

  close(): void {
    this.#isClosed = true;
    for (const call of this.#waiting.splice(0)) call.reject(closed());
    for (const member of this.#members) this.#end(member, closed());
  }

  /** Gives waiting calls to idle workers. The oldest worker comes first, as it has most tables. */
  #dispatch(): void {
    while (this.#waiting.length > 0) {
      const idle = [...this.#members].find(({ call }) => !call);
      if (!idle && this.#members.size >= this.#size) return;
      const member = idle ?? this.#spawn();
      member.call = this.#waiting.shift();
      const setup = member.isSetUp ? undefined : this.#setup;
      member.isSetUp = true;
      member.thread.ref?.();
      member.thread.postMessage({ setup, request: member.call?.request });
    }
  }

  #spawn(): Member {
    const thread = this.#host.spawn((result) => this.#receive(member, result));
    const member: Member = { thread, isSetUp: false };
    this.#members.add(member);
    return member;
  }

  #receive(member: Member, result: Result): void {
    if ("failure" in result) {
      // A trap leaves the instance's memory in any state, so the next call gets a new worker.
      return this.#end(member, new Error(`The solver failed: ${result.failure}`));
    }
    if ("reply" in result) member.call?.resolve(result.reply);
    else member.call?.reject(new Refusal(JSON.parse(result.problem)));
    clearTimeout(member.timer);
    member.call = undefined;
    member.thread.unref?.();
    this.#dispatch();
  }

  #abort(signal: AbortSignal): void {
    for (const call of this.#waiting) if (call.signal === signal) call.reject(signal.reason);
    this.#waiting = this.#waiting.filter((call) => call.signal !== signal);
    for (const member of this.#members) {
      if (member.call?.signal !== signal) continue;
      member.call.reject(signal.reason);
      member.timer = setTimeout(() => this.#end(member, signal.reason), GRACE_MS);
    }
  }

  #end(member: Member, reason: unknown): void {
    clearTimeout(member.timer);
    member.call?.reject(reason);
    member.thread.terminate();
    this.#members.delete(member);
    this.#dispatch();
  }
}
