import { messageOf } from "../errors.ts";
import { runThroughHost } from "../host/client.ts";
import { withTimeLeft } from "../host/deadline.ts";
import { findHost } from "../host/record.ts";
import { runJobSync } from "../native/calls.ts";
import type { Engine } from "../query/search.ts";
import type { EngineChoice } from "./context.ts";

/** The Node program's engine: asks the index host if one is up, and scans if that fails in any way. */
export function programEngine({ useIndex, onProgress, log }: EngineChoice): Engine {
  // The launcher sets it when a host has died or hung on this very command.
  const lostMs = process.env.REPO_SEARCH_LOST_MS;
  const started = Date.now() - (Number(lostMs) || 0);
  return async (job) => {
    const host = useIndex ? findHost() : undefined;
    try {
      if (host && lostMs === undefined)
        return runThroughHost(host, { ...withTimeLeft(job, started), onProgress });
      if (useIndex) log?.(host ? "the index host gave the launcher no answer" : "no index host is up");
    } catch (error) {
      // The scan gives the answer, or the same error.
      log?.(`no answer from the index host: ${messageOf(error)}`);
    }
    return runJobSync({ ...withTimeLeft(job, started), onProgress });
  };
}
