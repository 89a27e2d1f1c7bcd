import type { NativeIndex } from "../native/contract.ts";
import type { SearchOptions as Checked, SearchMode } from "../options/types.ts";
import { type Caller, libraryCaller } from "../query/caller.ts";
import { streamRows } from "../query/stream.ts";
import type { FileCount, Match, StreamSummary } from "../results/types.ts";
import { resultSpeller, rowSpeller } from "./absolute.ts";
import type { SearchOptions } from "./types.ts";

type Rows = { matches: Match; files: string; "files-without-match": string; count: FileCount };

/** The rows of one search, in order. The work starts with the loop, waits for it, and stops when it is left. */
export interface RowStream<Mode extends SearchMode = "matches"> extends AsyncIterableIterator<Rows[Mode]> {
  /** Is there once the loop has run to its end. Check its `incomplete` before trusting an absence. */
  readonly summary: StreamSummary | undefined;
}

/** As `search`, but gives the rows as they are found, and by default all of them. */
export function stream<Mode extends SearchMode = "matches">(options: SearchOptions<Mode>) {
  return streamFor(libraryCaller, options) as RowStream<Mode>;
}

export function streamFor(caller: Caller, options: Checked, index?: NativeIndex): RowStream<SearchMode> {
  const spellSummary = resultSpeller(options);
  const rows = streamRows(options, caller, index, rowSpeller(options), (summary) => {
    result.summary = spellSummary(summary);
  });
  const result = Object.assign(rows, { summary: undefined as StreamSummary | undefined });
  return result;
}
