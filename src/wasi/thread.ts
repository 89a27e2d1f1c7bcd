/** Lends out the Workers that run the WASI build. None of them keeps the process alive unless someone waits. */
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import {
  type Channel,
  failed,
  type Order,
  type Posting,
  type Reply,
  SCANNED,
  SENT,
  UNTAKEN,
} from "./protocol.ts";

const MAX_IDLE = 4;
const idle: Thread[] = [];

export class Thread {
  readonly #counters = new Int32Array(new SharedArrayBuffer(12));
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #arrived: Reply[] = [];
  #hasCrashed = false;
  #onArrival: (() => void) | undefined;

  /** Gives the order to an idle thread, or to a new one. The thread is the caller's until its last reply. */
  static start(order: Order): Thread {
    const thread = idle.pop() ?? new Thread();
    const environment = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
    Atomics.store(thread.#counters, SCANNED, 0);
    thread.#port.postMessage({ order: JSON.stringify(order), environment } satisfies Posting);
    return thread;
  }

  private constructor() {
    const { port1, port2 } = new MessageChannel();
    const channel: Channel = { port: port2, counters: this.#counters };
    this.#worker = new Worker(__filename, {
      workerData: { repoSearchChannel: channel },
      transferList: [port2],
      execArgv: [],
      resourceLimits: { stackSizeMb: 16 },
    });
    this.#worker
      .on("error", ({ message }) => {
        this.#hasCrashed = true;
        this.#arrive(failed({ code: "internal", message }));
      })
      .unref();
    this.#port = port1.on("message", (reply) => this.#arrive(reply));
    this.#port.unref();
  }

  get scanned(): number {
    return Atomics.load(this.#counters, SCANNED);
  }

  /** Calls `listener` once, when there is a reply to take. */
  whenReady(listener: () => void): void {
    this.#onArrival = listener;
    this.#port.ref();
  }

  /** The next reply, if it comes in time. */
  take(patienceMs: number): Reply | undefined {
    const reply = this.#arrived.shift() ?? this.#receive(performance.now() + patienceMs);
    if (!reply) return undefined;
    Atomics.sub(this.#counters, UNTAKEN, 1);
    Atomics.notify(this.#counters, UNTAKEN);
    if (reply.end && idle.length < MAX_IDLE && !this.#hasCrashed) idle.push(this);
    else if (reply.end) this.stop();
    return reply;
  }

  /** Node closes the files that the Worker has open. */
  stop(): void {
    this.#port.close();
    void this.#worker.terminate();
  }

  #receive(deadline: number): Reply | undefined {
    for (;;) {
      const sent = Atomics.load(this.#counters, SENT);
      const reply = receiveMessageOnPort(this.#port)?.message;
      const left = deadline - performance.now();
      if (reply || left <= 0) return reply;
      Atomics.wait(this.#counters, SENT, sent, left);
    }
  }

  #arrive(reply: Reply): void {
    this.#arrived.push(reply);
    const listener = this.#onArrival;
    this.#onArrival = undefined;
    this.#port.unref();
    listener?.();
  }
}
