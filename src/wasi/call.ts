/** The addon's `Call`, on a Worker. */
import { type Failure, failed, type Order, type Reply } from "./protocol.ts";
import { Thread } from "./thread.ts";

/** Calls past this many wait for their turn. Streams and blocking calls do not: the others may be waiting for them. */
const MAX_RUNNING = 4;
/** How long the engine gets, beyond a call's time, to start and to say by itself that the time is up. */
const GRACE_MS = 5000;

const running = new Set<Call>();
const queued = new Map<Call, () => void>();

export function toParcel({ end, ...rows }: Reply) {
  if (end && "Err" in end) throw Object.assign(new Error(end.Err.message), end.Err, { name: "EngineError" });
  return { ...rows, summary: end?.Ok };
}

export class Call {
  readonly #order: Order;
  readonly #request: { timeoutMs: number; stream?: boolean };
  #thread: Thread | undefined;
  #failure: Failure | undefined;
  #hasEnded = false;
  #heardAt = 0;
  #wake: (() => void) | undefined;

  constructor(request: string, patterns: Uint8Array[]) {
    // Nothing can fetch the rows of a Worker at work, so it sends them as they come.
    this.#request = { ...JSON.parse(request), inBulk: false };
    const bytes = patterns.map((pattern) => [...pattern]);
    this.#order = { name: "call", request: JSON.stringify(this.#request), patterns: bytes };
  }

  async next() {
    if (!this.#thread && !this.#failure && !this.#request.stream) {
      if (running.size < MAX_RUNNING) running.add(this);
      else await new Promise<void>((admit) => queued.set(this, admit));
    }
    for (;;) {
      const parcel = this.wait(0);
      if (parcel) return parcel;
      await new Promise<void>((wake) => {
        this.#wake = wake;
        this.#thread?.whenReady(wake);
      });
    }
  }

  wait(patienceMs: number) {
    if (this.#failure) return toParcel(failed(this.#failure));
    if (!this.#thread) [this.#thread, this.#heardAt] = [Thread.start(this.#order), performance.now()];
    const reply = this.#thread.take(patienceMs);
    if (!reply) return null;
    this.#heardAt = performance.now();
    if (reply.end) this.#end();
    return toParcel(reply);
  }

  check(): number {
    if (this.#thread && performance.now() - this.#heardAt > this.#request.timeoutMs + GRACE_MS) {
      this.#fail({ code: "io", message: "time ran out in a system call that has not returned" });
    }
    return this.#thread?.scanned ?? 0;
  }

  cancel(): void {
    this.#fail({ code: "aborted", message: "the call was aborted" });
  }

  #fail(failure: Failure): void {
    if (this.#hasEnded) return;
    this.#failure = failure;
    this.#thread?.stop();
    this.#end();
    this.#wake?.();
  }

  #end(): void {
    this.#hasEnded = true;
    admit(this);
    if (!running.delete(this)) return;
    const [next] = queued.keys();
    if (next) admit(next, running);
  }
}

function admit(call: Call, into?: Set<Call>): void {
  into?.add(call);
  queued.get(call)?.();
  queued.delete(call);
}
