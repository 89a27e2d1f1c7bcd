import type { Coverage, SearchRequest, Summary } from "../native/contract.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { describeSearchGaps } from "../results/incomplete.ts";
import { explainEmpty } from "../results/notices.ts";
import type { Report } from "../results/types.ts";
import { nameUnsearched } from "../results/unsearched.ts";

/** The rows from the request's offset on that fit its bound on output, and the fields that every result has. */
export function pageOfBest<Row>(
  best: Row[],
  coverage: Coverage,
  request: SearchRequest,
  vocabulary: Vocabulary,
) {
  const wanted = best.slice(request.offset);
  let room = request.maxOutputBytes;
  const rows = wanted.filter((row) => {
    room -= Buffer.byteLength(JSON.stringify(row));
    return room >= 0;
  });
  const summary = { ...coverage, passedOver: best.length - wanted.length } as Summary;
  if (rows.length < wanted.length) summary.gaps.unshift({ bound: "max-output-bytes", count: 0, paths: [] });
  const report: Report = {
    schemaVersion: 1,
    incomplete: describeSearchGaps(summary, request, rows.length, vocabulary),
    skipped: summary.skipped,
    notices: [
      ...nameUnsearched(summary, wanted.length > 0, vocabulary),
      ...(wanted.length === 0 ? explainEmpty(summary, { request, patterns: [] }, vocabulary) : []),
    ],
    scanned: summary.scanned,
    stats: summary.stats,
  };
  return { rows, report };
}
