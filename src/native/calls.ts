import { RepoSearchError, toRepoSearchError } from "../errors.ts";
import { abortedBy, onAbort } from "./abort.ts";
import { addon } from "./addon.ts";
import type { Addon, EngineError, NativeIndex, PackedAnswer, Parcel, Request } from "./contract.ts";

/** A query as an engine takes it. */
export interface Job<Asked extends Request = Request> {
  request: Asked;
  /** If the request has input, that comes last. */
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

export const patternsOf = ({ request, patterns }: Job) =>
  request.hasInput ? patterns.slice(0, -1) : patterns;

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
  readonly #parcels: Parcel[] = [];

  constructor(job: Job, index?: NativeIndex) {
    if (job.signal?.aborted) throw abortedBy(job.signal);
    this.#job = job;
    const request = job.onRows ? { ...job.request, stream: true, inBulk: true } : job.request;
    this.#call = callAddon((native) => new native.Call(JSON.stringify(request), job.patterns, index));
  }

  async answer(): Promise<PackedAnswer> {
    let answer: PackedAnswer | undefined;
    while (!answer) answer = this.#gather(await this.next());
    return answer;
  }

  answerSync(): PackedAnswer {
    let answer: PackedAnswer | undefined;
    while (!answer) answer = this.#gather(this.nextSync());
    return answer;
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
      const timer = setInterval(() => {
        try {
          this.#check();
        } catch (error) {
          reject(error);
        }
      }, CHECK_EVERY_MS);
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

  /** Returns the whole answer with the last parcel. */
  #gather(parcel: Parcel): PackedAnswer | undefined {
    this.#parcels.push(parcel);
    this.#pass(parcel);
    return parcel.summary === undefined ? undefined : joined(this.#parcels, parcel.summary);
  }

  #pass(parcel?: Parcel): void {
    try {
      this.#job.onRows?.(parcel);
    } catch (error) {
      this.cancel();
      throw error;
    }
  }

  #check(): void {
    const scanned = this.#call.check();
    this.#pass();
    this.#job.onProgress?.(scanned);
  }
}

export const runJob = async (job: Job, index?: NativeIndex) => new RunningJob(job, index).answer();

export const runJobSync = (job: Job) => new RunningJob(job).answerSync();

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
