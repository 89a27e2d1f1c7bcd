import type { Job } from "../native/calls.ts";
import type { PackedAnswer, SearchRequest, Summary } from "../native/contract.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { describeSearchGaps } from "./incomplete.ts";
import { explainEmpty } from "./notices.ts";
import type { AnyResult } from "./types.ts";
import { unpackCounts, unpackFiles, unpackMatches } from "./unpack.ts";

export function toSearchResult(answer: PackedAnswer, job: Job, vocabulary: Vocabulary): AnyResult {
  const summary: Summary = JSON.parse(answer.summary);
  const [rows, rowCount] = unpackRows(answer, job.request, summary);
  return {
    schemaVersion: 1,
    pattern: summary.pattern,
    ...rows,
    incomplete: describeSearchGaps(summary, job.request, rowCount, vocabulary),
    skipped: summary.skipped,
    notices: rowCount === 0 ? explainEmpty(summary, job, vocabulary) : [],
    scanned: summary.scanned,
    stats: summary.stats,
  } as AnyResult;
}

function unpackRows(answer: PackedAnswer, request: SearchRequest, { symbols }: Summary): [object, number] {
  if (request.mode === "matches") {
    const matches = unpackMatches(answer, request.before + request.after > 0);
    if (symbols) {
      for (const [row, match] of matches.entries()) if (symbols[row]) match.symbol = symbols[row];
    }
    return [{ matches }, matches.length];
  }
  if (request.mode === "count") {
    const counts = unpackCounts(answer);
    return [{ counts, total: counts.reduce((total, { count }) => total + count, 0) }, counts.length];
  }
  const files = unpackFiles(answer);
  return [{ files }, files.length];
}
