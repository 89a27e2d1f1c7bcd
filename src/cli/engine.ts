import { runThroughHost } from "../host/client.ts";
import { withTimeLeft } from "../host/deadline.ts";
import { findHost } from "../host/record.ts";
import { type Job, newControl, runJob, runJobSync } from "../native/calls.ts";
import type { Engine } from "../query/search.ts";
import type { EngineChoice } from "./context.ts";

const UPDATE_EVERY_MS = 100;

/** The Node program's engine: asks the index host if one is up, and scans if that fails in any way. */
export function programEngine({ useIndex, onProgress }: EngineChoice): Engine {
  // The launcher sets it when a host has died or hung on this very command.
  const lostMs = process.env.REPO_SEARCH_LOST_MS;
  const started = Date.now() - (Number(lostMs) || 0);
  return async (job) => {
    const host = useIndex && lostMs === undefined ? findHost() : undefined;
    const answer = host && runThroughHost(host, withTimeLeft(job, started), onProgress);
    if (answer) return answer;
    const scan = withTimeLeft(job, started);
    // The blocking call spares a change of threads.
    return onProgress ? scanWith(onProgress, scan) : runJobSync(scan);
  };
}

function scanWith(onProgress: (scanned: number) => void, job: Job) {
  const control = newControl();
  const timer = setInterval(() => onProgress(control.scanned()), UPDATE_EVERY_MS);
  return runJob(job, undefined, control).finally(() => clearInterval(timer));
}
