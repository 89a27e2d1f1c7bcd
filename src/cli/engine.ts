import { searchThroughHost } from "../host/client.ts";
import { findHost } from "../host/record.ts";
import { newControl, runJob, runJobSync } from "../native/calls.ts";
import { isTerminal, STDERR } from "../output/stdio.ts";
import type { Engine } from "../query/search.ts";
import { withProgress } from "./progress.ts";

/** Asks the index host if one is up, and scans if that fails in any way. */
export function commandLineEngine(useIndex: boolean): Engine {
  return async (job) => {
    const host = useIndex ? findHost() : undefined;
    const showsProgress = process.env.TERM !== "dumb" && isTerminal(STDERR);
    if (host) {
      let scanned = 0;
      const asked = searchThroughHost(host, job, (entries) => (scanned = entries));
      const answer = await (showsProgress ? withProgress(asked, () => scanned) : asked);
      if (answer) return answer;
    }
    // The blocking call spares starting libuv's pool.
    if (!showsProgress) return runJobSync(job);
    const control = newControl();
    return withProgress(runJob(job, undefined, control), () => control.scanned());
  };
}
