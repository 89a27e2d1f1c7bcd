/** The addon's interface over the WASI build, for systems with no native binary. This file is its Worker's too. */
import { fstatSync } from "node:fs";
import { workerData } from "node:worker_threads";
import type { Addon, IndexStatus } from "../native/contract.ts";
import { Call, toParcel } from "./call.ts";
import type { Order, Reply } from "./protocol.ts";
import { Thread } from "./thread.ts";
import { serve } from "./worker.ts";

if (workerData?.repoSearchChannel) serve(workerData.repoSearchChannel);

/** Long enough for a Worker to start on a busy machine. One that cannot start says nothing to a blocked thread. */
const PATIENCE_MS = 30_000;

function ask(order: Order) {
  const thread = Thread.start(order);
  const reply: Reply | undefined = thread.take(PATIENCE_MS);
  if (reply) return toParcel(reply) as { text: string; summary: string };
  thread.stop();
  throw new Error("the WASI build does not answer");
}

const boundary = (root: string) => ask({ name: "boundary", root }).summary;

/** An open repository works, by scanning. */
class Index {
  readonly #status: IndexStatus;

  constructor(root: string, _sweep: boolean, maxMemoryBytes: number) {
    // Refuses a missing root, as the real one does.
    boundary(root);
    const reason = "the WASI build has no index, so every call scans";
    this.#status = {
      health: "failed",
      freshness: "sweep",
      reason,
      files: 0,
      bytes: 0,
      memoryBytes: 0,
      maxMemoryBytes,
    };
  }

  status(): string {
    return JSON.stringify(this.#status);
  }

  close(): void {
    this.#status.health = "closed";
  }
}

function refuseHost(): never {
  throw new Error("the WASI build cannot use an index host");
}

export const addon: Addon = {
  Call,
  Index,
  boundary,
  fileTypes: () => ask({ name: "fileTypes" }).summary,
  readInputFile(place, path, tempFolder, limit) {
    const { text, summary } = ask({
      name: "readInputFile",
      place: JSON.parse(place),
      path,
      tempFolder,
      limit,
    });
    return { realPath: summary, bytes: Buffer.from(text, "latin1") };
  },
  stdinState() {
    const stats = fstatSync(0);
    // Node cannot look into a pipe without taking from it. A silent one gets a notice that it was not searched.
    return stats.isFIFO() ? "silent" : stats.isFile() && stats.size > 0 ? "data" : "none";
  },
  BlockingConnection: refuseHost as never,
  checkHost: refuseHost,
  checkClient: refuseHost,
  listenForLaunchers: refuseHost,
  Reply: refuseHost as never,
};
