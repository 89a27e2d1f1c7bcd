import { searchThroughHost } from "../host/client.ts";
import { findHost } from "../host/record.ts";
import { type Job, newControl, runJob, runJobSync } from "../native/calls.ts";
import type { Engine } from "../query/search.ts";
import type { EngineChoice } from "./context.ts";

const UPDATE_EVERY_MS = 100;

/** The Node program's engine: asks the index host if one is up, and scans if that fails in any way. */
export function programEngine({ useIndex, onProgress }: EngineChoice): Engine {
  return async (job) => {
    const host = useIndex ? findHost() : undefined;
    const answer = host && searchThroughHost(host, job, onProgress);
    // The blocking call spares starting libuv's pool.
    return answer ?? (onProgress ? await scanWith(onProgress, job) : runJobSync(job));
  };
}

function scanWith(onProgress: (scanned: number) => void, job: Job) {
  const control = newControl();
  const timer = setInterval(() => onProgress(control.scanned()), UPDATE_EVERY_MS);
  return runJob(job, undefined, control).finally(() => clearInterval(timer));
}
