/** Runs the WASI build in a Worker, one order at a time. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toRepoSearchError } from "../errors.ts";
import { Files } from "./files.ts";
import { type Channel, failed, type Posting, type Reply, SCANNED, SENT, UNTAKEN } from "./protocol.ts";
import { systemInterface } from "./system.ts";

/** The work pauses while this many replies wait. */
const MAX_UNTAKEN = 32;
/** A module's memory never shrinks, so one that has grown past this is not used again. */
const MAX_KEPT_BYTES = 256 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  run(length: number): void;
}

export function serve(channel: Channel): void {
  let module: WebAssembly.Module | undefined;
  let kept: ReturnType<typeof instantiate> | undefined;
  channel.port.on("message", ({ order, environment }: Posting) => {
    try {
      module ??= new WebAssembly.Module(readFileSync(join(__dirname, "repo-search.wasm32-wasi.wasm")));
      // The C library reads the environment once.
      if (`${kept?.environment}` !== `${environment}`) kept = undefined;
      kept ??= instantiate(module, environment, channel);
      if (kept.run(Buffer.from(order)) > MAX_KEPT_BYTES) kept = undefined;
    } catch (error) {
      // Nothing unwinds in WebAssembly, so the instance is in no known state.
      kept = undefined;
      const { code, message } = toRepoSearchError(error);
      reply(channel, failed({ code, message }));
    }
  });
}

function reply({ port, counters }: Channel, message: Reply): void {
  Atomics.add(counters, UNTAKEN, 1);
  port.postMessage(message);
  Atomics.add(counters, SENT, 1);
  Atomics.notify(counters, SENT);
}

function instantiate(module: WebAssembly.Module, environment: string[], channel: Channel) {
  const { counters } = channel;
  const files = new Files((entries) => Atomics.add(counters, SCANNED, entries));
  let order: Buffer;
  let bytes = Buffer.alloc(0);
  /** Waiting for a slow reader does not count against a call's time. */
  let pausedMs = 0;

  function memory(): Buffer {
    // Growing the memory empties every older view of it.
    if (bytes.length === 0) bytes = Buffer.from(exports.memory.buffer);
    return bytes;
  }
  const slice = (at: number, length: number) => memory().subarray(at >>> 0, (at >>> 0) + (length >>> 0));

  function send(
    text: number,
    textLength: number,
    numbers: number,
    count: number,
    rows: number,
    end: number,
    endLength: number,
  ) {
    files.checkFolders();
    const paused = performance.now();
    while (Atomics.wait(counters, UNTAKEN, MAX_UNTAKEN) === "ok");
    pausedMs += performance.now() - paused;
    reply(channel, {
      text: slice(text, textLength).toString("latin1"),
      numbers: new Uint32Array(new Uint8Array(slice(numbers, 4 * count)).buffer),
      rows,
      end: JSON.parse(slice(end, endLength).toString()),
    });
  }

  const now = () => performance.now() - pausedMs;
  const exports = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: systemInterface(module, { memory, files, environment, now }),
    host: {
      receive: (into: number) => order.copy(memory(), into >>> 0),
      send,
      is_macos: () => process.platform === "darwin",
    },
  }).exports as unknown as Exports;
  exports._initialize();

  return {
    environment,
    /** Gives the size of the memory afterwards. */
    run(given: Buffer): number {
      order = given;
      try {
        exports.run(order.length);
      } finally {
        files.closeAll();
      }
      return memory().length;
    },
  };
}
