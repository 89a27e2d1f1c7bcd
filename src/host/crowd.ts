/**
 * A build yields to queries, which scan meanwhile. But a whole build costs only four or five scans, so a crowd of
 * queries, as when many agents start at once, is answered sooner by letting it finish.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../native/calls.ts";
import type { NativeIndex } from "../native/contract.ts";
import { statusOf } from "../native/warm-index.ts";
import { withTimeLeft } from "./deadline.ts";

const CROWD = 3;
/** How long a query that meets another's scan, or has many who may follow it, waits to see whether a crowd gathers. */
const GATHERING_MS = 250;
const LONGEST_WAIT_MS = 4000;
const POLL_MS = 50;

/** The queries on each index that is being built, or null once it is. */
const crowds = new WeakMap<NativeIndex, { scanning: number; waiting: number } | null>();

/** `clients` is how many use this index. */
export async function runInTurn<Answer>(
  job: Job,
  index: NativeIndex,
  clients: number,
  run: (job: Job) => Promise<Answer>,
) {
  const isBuilding = () => statusOf(index).health === "building";
  const known = crowds.get(index);
  const crowd = known !== null && isBuilding() ? (known ?? { scanning: 0, waiting: 0 }) : null;
  crowds.set(index, crowd);
  if (!crowd) return run(job);

  const started = Date.now();
  const patience = () => {
    const mayGather = crowd.scanning > 0 || clients >= CROWD;
    const wanted = crowd.waiting >= CROWD ? LONGEST_WAIT_MS : mayGather ? GATHERING_MS : 0;
    return Math.min(wanted, job.request.timeoutMs / 4);
  };
  crowd.waiting++;
  while (Date.now() - started < patience() && !job.signal?.aborted && isBuilding()) {
    await sleep(POLL_MS);
    job.onProgress?.(0);
  }
  crowd.waiting--;
  crowd.scanning++;
  try {
    return await run(withTimeLeft(job, started));
  } finally {
    crowd.scanning--;
  }
}
