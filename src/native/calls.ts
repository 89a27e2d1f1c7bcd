import { RepoSearchError, toRepoSearchError } from "../errors.ts";
import { abortedBy, onAbort } from "./abort.ts";
import { addon } from "./addon.ts";
import type { Addon, EngineError, NativeIndex, PackedAnswer, Parcel, Request } from "./contract.ts";

/** A query as an engine takes it. */
export interface Job<Asked extends Request = Request> {
  request: Asked;
  patterns: Uint8Array[];
  signal?: AbortSignal;
  /** Is told now and then how many entries have been visited. */
  onProgress?: (scanned: number) => void;
  /**
   * Gets the rows as they are found, from an engine that can give them so, and nothing now and then while there are
   * none. The answer still holds them all.
   */
  onRows?: (parcel?: Parcel) => void;
}

/** How often a call that has not answered is looked after. A blocked Worker can be terminated only then. */
const CHECK_EVERY_MS = 50;

function translate(error: unknown): RepoSearchError {
  if ((error as Error | undefined)?.name !== "EngineError") return toRepoSearchError(error);
  const { code, message, path, rule } = error as EngineError;
  return new RepoSearchError(code, message, { path, rule });
}

/** Calls the addon, and turns its failure into a `RepoSearchError`. */
export function callAddon<Answer>(call: (native: Addon) => Answer): Answer {
  try {
    return call(addon());
  } catch (error) {
    throw translate(error);
  }
}

export const boundaryOf = (root: string) => callAddon((native) => native.boundary(root));

export const fileTypes = (): Record<string, string[]> => JSON.parse(addon().fileTypes());

/** A job at work on the engine's threads. Unless its request streams, its first parcel is the whole answer. */
export class RunningJob {
  readonly #job: Job;
  readonly #call: InstanceType<Addon["Call"]>;

  constructor(job: Job, index?: NativeIndex) {
    if (job.signal?.aborted) throw abortedBy(job.signal);
    this.#job = job;
    this.#call = callAddon((native) => new native.Call(JSON.stringify(job.request), job.patterns, index));
  }

  next(): Promise<Parcel> {
    const { signal } = this.#job;
    return new Promise((resolve, reject) => {
      const abort = (aborted: AbortSignal) => {
        this.cancel();
        reject(abortedBy(aborted));
      };
      if (signal?.aborted) return abort(signal);
      const stopListening = onAbort(signal, abort);
      const timer = setInterval(() => this.#check(), CHECK_EVERY_MS);
      const settle = (outcome: () => void) => {
        clearInterval(timer);
        stopListening();
        outcome();
      };
      this.#call.next().then(
        (parcel) => settle(() => resolve(parcel)),
        (error) => settle(() => reject(translate(error))),
      );
    });
  }

  nextSync(): Parcel {
    for (;;) {
      const parcel = callAddon(() => this.#call.wait(CHECK_EVERY_MS));
      if (parcel) return parcel;
      this.#check();
    }
  }

  cancel(): void {
    this.#call.cancel();
  }

  #check(): void {
    const scanned = this.#call.check();
    this.#job.onProgress?.(scanned);
  }
}

export const runJob = async (job: Job, index?: NativeIndex) =>
  (await new RunningJob(job, index).next()) as PackedAnswer;

export function runJobSync(job: Job): PackedAnswer {
  const { onRows, request } = job;
  if (!onRows) return new RunningJob(job).nextSync() as PackedAnswer;
  function onProgress(scanned: number): void {
    onRows?.();
    job.onProgress?.(scanned);
  }
  const running = new RunningJob({ ...job, request: { ...request, stream: true }, onProgress });
  const parcels: Parcel[] = [];
  try {
    for (;;) {
      const parcel = running.nextSync();
      parcels.push(parcel);
      onRows(parcel);
      if (parcel.summary !== undefined) return joined(parcels, parcel.summary);
    }
  } finally {
    running.cancel();
  }
}

function joined(parcels: Parcel[], summary: string): PackedAnswer {
  if (parcels.length === 1) return parcels[0] as PackedAnswer;
  const numbers = new Uint32Array(parcels.reduce((length, parcel) => length + parcel.numbers.length, 0));
  let [text, rows, at] = ["", 0, 0];
  for (const parcel of parcels) {
    numbers.set(parcel.numbers, at);
    at += parcel.numbers.length;
    text += parcel.text;
    rows += parcel.rows;
  }
  return { text, numbers, rows, summary };
}
