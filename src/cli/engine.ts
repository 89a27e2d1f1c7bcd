import { runThroughHost } from "../host/client.ts";
import { withTimeLeft } from "../host/deadline.ts";
import { findHost } from "../host/record.ts";
import { runJobSync } from "../native/calls.ts";
import type { Engine } from "../query/search.ts";
import type { EngineChoice } from "./context.ts";

/** The Node program's engine: asks the index host if one is up, and scans if that fails in any way. */
export function programEngine({ useIndex, onProgress }: EngineChoice): Engine {
  // The launcher sets it when a host has died or hung on this very command.
  const lostMs = process.env.REPO_SEARCH_LOST_MS;
  const started = Date.now() - (Number(lostMs) || 0);
  return async (job) => {
    const host = useIndex && lostMs === undefined ? findHost() : undefined;
    const answer = host && runThroughHost(host, withTimeLeft(job, started), onProgress);
    if (answer) return answer;
    return runJobSync({ ...withTimeLeft(job, started), onProgress });
  };
}
