/** A search whose rows are handed over a parcel at a time, so that memory does not grow with the answer. */
import { abortedBy } from "../native/abort.ts";
import { RunningJob } from "../native/calls.ts";
import type { NativeIndex, Parcel, SearchRequest } from "../native/contract.ts";
import { tableForMode } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { toReport, unpackRows } from "../results/search.ts";
import type { FileCount, Match, StreamSummary } from "../results/types.ts";
import type { Caller } from "./caller.ts";
import { prepare } from "./search.ts";

type Row = Match | FileCount | string;

const UNLIMITED = Number.MAX_SAFE_INTEGER;

/** The usual limits keep an answer in memory small. A stream holds none, and a loop would take a cut for the end. */
function withoutLimits(options: SearchOptions) {
  const table = tableForMode(options?.mode);
  const lifted = { default: UNLIMITED, ceiling: UNLIMITED };
  return {
    ...table,
    max: { ...table.max, ...lifted },
    maxOutputBytes: { ...table.maxOutputBytes, ...lifted },
  };
}

export async function* streamRows(
  options: SearchOptions,
  caller: Caller,
  index: NativeIndex | undefined,
  spell: (row: Row) => Row,
  onSummary: (summary: StreamSummary) => void,
): AsyncGenerator<Row, void> {
  const { job, explain } = prepare("search", options, caller, withoutLimits(options));
  const { max = UNLIMITED, maxOutputBytes = UNLIMITED, signal } = options;
  job.request = { ...job.request, max, maxOutputBytes, stream: true };
  let running: RunningJob | undefined;
  try {
    running = new RunningJob(job, index);
    let parcel: Parcel;
    let rows = 0;
    do {
      parcel = await running.next();
      rows += parcel.rows;
      for (const row of rowsIn(parcel, job.request)) {
        if (signal?.aborted) throw abortedBy(signal);
        yield spell(row);
      }
    } while (parcel.summary === undefined);
    onSummary({
      ...toReport(JSON.parse(parcel.summary), rows, job, caller.vocabulary),
      rows,
    } as StreamSummary);
  } catch (error) {
    throw explain(error);
  } finally {
    running?.cancel();
  }
}

function rowsIn(parcel: Parcel, request: SearchRequest): Iterable<Row> {
  const rows = unpackRows(parcel, request);
  return "matches" in rows ? rows.matches : "counts" in rows ? rows.counts : rows.files.toJSON();
}
