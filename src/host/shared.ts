/** One index for a repository, however many servers use it: each asks the host, and starts it if need be. */

import { debug } from "../debug.ts";
import { messageOf } from "../errors.ts";
import { type Job, runJob } from "../native/calls.ts";
import type { PackedAnswer } from "../native/contract.ts";
import type { Engine } from "../query/search.ts";
import { Channel } from "./channel.ts";
import { COMMAND_PATIENCE, reachHost } from "./control.ts";
import { patienceFor, withTimeLeft } from "./deadline.ts";
import { decodeAnswer } from "./protocol.ts";
import { Repositories, UPKEEP_MS } from "./repositories.ts";

const HOST_START_MS = 1000;

export class SharedIndexes {
  #channel?: Channel;
  #connecting?: Promise<void>;
  /** The indexes of this process, once the host has proved to be of no use to it, as across a sandbox. */
  #own?: Repositories;
  #upkeep?: NodeJS.Timeout;
  readonly #closing = new AbortController();
  /** Until then a query waits for the host, whose build yields to a scan there but not to one here. */
  #waitUntil = 0;

  /** Runs any job, with the index of the repository around its root. If the host dies, the next job starts one. */
  readonly engine: Engine = async (job) => {
    const started = Date.now();
    if (!this.#isSettled) {
      const connecting = this.#connect();
      this.warm(job.request.root);
      await within(Math.min(patienceFor(job).silenceMs, this.#waitUntil - started), connecting);
    }
    const answer = await this.#throughHost(withTimeLeft(job, started));
    return answer ?? runJob(withTimeLeft(job, started), this.#own?.hold(job.request.root, this));
  };

  /** Starts indexing the repository around `root`, ahead of its first query. */
  warm(root: string): void {
    this.#connect()
      .then<unknown>(() =>
        this.#own
          ? this.#own.hold(root, this)
          : this.#channel?.ask({ command: "hold", root }, COMMAND_PATIENCE),
      )
      .catch((error) => debug(`${root} is not indexed yet: ${messageOf(error)}`));
  }

  /** Lets go of the indexes. The host frees those that no other client uses. */
  close(): void {
    this.#closing.abort();
    this.#channel?.close();
    this.#own?.close();
    this.#own = undefined;
    clearInterval(this.#upkeep);
  }

  get #isSettled(): boolean {
    return this.#closing.signal.aborted || this.#own !== undefined || this.#channel?.isClosed === false;
  }

  /** Undefined when the host cannot answer: a scan then gives the answer, or the error. */
  async #throughHost(job: Job): Promise<PackedAnswer | undefined> {
    const { request, patterns, signal } = job;
    if (!this.#channel) return undefined;
    try {
      const exchange = { ...patienceFor(job), blobs: patterns, signal };
      return decodeAnswer(await this.#channel.ask({ command: "query", request }, exchange));
    } catch (error) {
      debug(`scanning, since the host gave no answer: ${messageOf(error)}`);
      return undefined;
    }
  }

  async #connect(): Promise<void> {
    if (this.#isSettled) return;
    this.#channel = undefined;
    if (!this.#connecting) this.#waitUntil = Date.now() + HOST_START_MS;
    this.#connecting ??= openChannel(this.#closing.signal)
      .then(
        (channel) => {
          this.#channel = channel;
        },
        (error) => {
          debug(`indexing in this process: ${messageOf(error)}`);
          const own = new Repositories();
          this.#own = own;
          this.#upkeep = setInterval(() => own.dropUnused(), UPKEEP_MS).unref();
        },
      )
      .finally(() => {
        this.#connecting = undefined;
        if (this.#closing.signal.aborted) this.close();
      });
    await this.#connecting;
  }
}

const openChannel = (signal: AbortSignal) =>
  reachHost(
    "keep newer",
    async (record) => {
      const channel = new Channel(record);
      try {
        await channel.ask({ command: "join" }, COMMAND_PATIENCE);
        return channel;
      } catch (error) {
        channel.close();
        throw error;
      }
    },
    signal,
  );

/** Waits for `work`, which never fails, for at most `ms`. */
function within(ms: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(0, ms));
    void work.then(resolve).then(() => clearTimeout(timer));
  });
}
