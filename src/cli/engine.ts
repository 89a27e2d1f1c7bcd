import { searchThroughHost } from "../host/client.ts";
import { findHost } from "../host/record.ts";
import { type Job, newControl, runJob, runJobSync } from "../native/calls.ts";
import type { Engine } from "../query/search.ts";
import { type Progress, startProgress } from "./progress.ts";

const UPDATE_EVERY_MS = 100;

/** Asks the index host if one is up, and scans if that fails in any way. */
export function commandLineEngine(useIndex: boolean): Engine {
  return async (job) => {
    const host = useIndex ? findHost() : undefined;
    const progress = startProgress();
    try {
      const answer = host && searchThroughHost(host, job, progress?.update);
      // The blocking call spares starting libuv's pool.
      return answer ?? (progress ? await scanWith(progress, job) : runJobSync(job));
    } finally {
      progress?.erase();
    }
  };
}

function scanWith(progress: Progress, job: Job) {
  const control = newControl();
  const timer = setInterval(() => progress.update(control.scanned()), UPDATE_EVERY_MS);
  return runJob(job, undefined, control).finally(() => clearInterval(timer));
}
