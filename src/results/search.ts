import { type Job, patternsOf } from "../native/calls.ts";
import type { PackedAnswer, Parcel, SearchRequest, Summary, Totals } from "../native/contract.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import type { Reading } from "../patterns/readings.ts";
import { describeSearchGaps } from "./incomplete.ts";
import { explainEmpty } from "./notices.ts";
import { explainReading } from "./readings.ts";
import type { AnyResult, CountResult, FilesResult, MatchesResult, MatchingFilesResult } from "./types.ts";
import { PackedFiles, PackedMatches, unpackCounts } from "./unpack.ts";
import { nameUnsearched } from "./unsearched.ts";

export interface SearchJob extends Job<SearchRequest> {
  readings: Reading[];
  /** The caller left the reading open. */
  isAuto: boolean;
}

/** A result whose rows are still packed. */
export type LazyResult =
  | CountResult
  | (Omit<MatchesResult, "matches"> & { matches: PackedMatches })
  | (Omit<MatchingFilesResult | FilesResult, "files"> & { files: PackedFiles });

export type LazyRows =
  { matches: PackedMatches } | { files: PackedFiles } | Pick<CountResult, "counts" | "total">;

/** The files behind some totals, where all are known. They are no part of a result, but can narrow a further query. */
export const pathsCounted = new WeakMap<Totals, string[]>();

export function unpacked(result: LazyResult): AnyResult {
  if ("matches" in result) return { ...result, matches: result.matches.toJSON() };
  return "files" in result ? ({ ...result, files: result.files.toJSON() } as AnyResult) : result;
}

export function toSearchResult(answer: PackedAnswer, job: SearchJob, vocabulary: Vocabulary): LazyResult {
  const { schemaVersion, pattern, ...report } = toReport(
    JSON.parse(answer.summary),
    answer.rows,
    job,
    vocabulary,
  );
  return { schemaVersion, pattern, ...unpackRows(answer, job.request), ...report } as LazyResult;
}

/** All of a result but its rows. */
export function toReport(summary: Summary, rowCount: number, job: SearchJob, vocabulary: Vocabulary) {
  const { request, readings, isAuto } = job;
  const { totals, paths } = summary.counted ?? {};
  if (totals && paths) pathsCounted.set(totals, paths);
  const syntax = readings[summary.reading]?.syntax;
  const asked = { request, patterns: patternsOf(job), syntax: isAuto ? "auto" : syntax } as const;
  const hasMatch = rowCount + summary.passedOver > 0;
  return {
    schemaVersion: 1,
    pattern: summary.pattern && { ...summary.pattern, syntax },
    ...(totals && request.mode === "count" && { total: totals.rows }),
    incomplete: describeSearchGaps(summary, job.request, rowCount, vocabulary),
    skipped: summary.skipped,
    notices: [
      ...(isAuto ? explainReading(summary, readings, !hasMatch, vocabulary) : []),
      ...nameUnsearched(summary, rowCount > 0, vocabulary),
      ...(rowCount === 0 ? explainEmpty(summary, asked, vocabulary) : []),
    ],
    scanned: summary.scanned,
    stats: summary.stats,
    ...(totals && (request.totals || totals.files > rowCount) && { summary: totals }),
  };
}

export function unpackRows(answer: Parcel, request: SearchRequest): LazyRows {
  if (request.mode === "matches") {
    return { matches: new PackedMatches(answer, request) };
  }
  if (request.mode === "count") {
    const counts = unpackCounts(answer);
    return { counts, total: counts.reduce((total, { count }) => total + count, 0) };
  }
  return { files: new PackedFiles(answer) };
}
