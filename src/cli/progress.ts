import type { Log } from "../debug.ts";
import type { Job } from "../native/calls.ts";
import { plural } from "../quantities.ts";
import type { Engine } from "../query/search.ts";
import type { CommandContext } from "./context.ts";

const FIRST_AFTER_MS = 1000;
const ERASE_LINE = "\r\x1b[K";

/** The context's engine. On a terminal, a line appears on stderr once a query has taken a second. */
export function engineWithProgress(context: CommandContext, useIndex: boolean, log?: Log): Engine {
  const { env, stderr } = context;
  if (!stderr.isTerminal() || env.TERM === "dumb") return context.engine({ useIndex, log });
  const started = Date.now();
  let shown = false;
  const engine = context.engine({
    useIndex,
    log,
    onProgress(scanned) {
      const elapsed = Date.now() - started;
      if (elapsed < FIRST_AFTER_MS) return;
      const seconds = (elapsed / 1000).toFixed(1);
      stderr.write(`${ERASE_LINE}searching: ${plural(scanned, "entry", "entries")}, ${seconds} s`);
      shown = true;
    },
  });
  function erase(): void {
    if (shown) stderr.write(ERASE_LINE);
    shown = false;
  }
  return (job) => {
    const onRows: Job["onRows"] = (parcel) => {
      erase();
      job.onRows?.(parcel);
    };
    return engine(job.onRows ? { ...job, onRows } : job).finally(erase);
  };
}
