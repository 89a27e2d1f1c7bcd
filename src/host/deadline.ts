/** One deadline covers a query's time in the host and the scan that may follow it. */
import type { Job } from "../native/calls.ts";
import { HEARTBEAT_MS } from "./protocol.ts";

export interface Patience {
  /** How long the host may say nothing. */
  silenceMs: number;
  /** How long it may work, however often it speaks. */
  totalMs: number;
}

const LONGEST_SILENCE_MS = 1000;
/** Time for an answer that ended at the deadline to arrive, and the least that a scan is left. */
const GRACE_MS = 2 * HEARTBEAT_MS;

/** A hung host is given up in time to leave half of a short timeout for the scan. */
export const patienceFor = ({ request: { timeoutMs } }: Job): Patience => ({
  silenceMs: Math.min(LONGEST_SILENCE_MS, Math.max(GRACE_MS, Math.ceil(timeoutMs / 2))),
  totalMs: timeoutMs + GRACE_MS,
});

/** The job with the time that it has left, if it began at `started` by `Date.now()`. */
export function withTimeLeft(job: Job, started: number): Job {
  const { timeoutMs } = job.request;
  const left = Math.min(timeoutMs, Math.max(GRACE_MS, timeoutMs - (Date.now() - started)));
  return { ...job, request: { ...job.request, timeoutMs: left } };
}
