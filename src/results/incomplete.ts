import type { Bound, Gap, SearchRequest, Summary } from "../native/contract.ts";
import { tableForMode } from "../options/table.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { formatNumber, formatSize, plural } from "../quantities.ts";
import { advise, raiser, suggest } from "./advice.ts";
import type { Incomplete, Shortfall } from "./types.ts";

export const MAX_NAMED_PATHS = 20;

export function toIncomplete<Name>([first, ...also]: Shortfall<Name>[]): Incomplete<Name> | null {
  return first ? { ...first, also } : null;
}

export function describeSearchGaps(
  { gaps }: Summary,
  request: SearchRequest,
  rowCount: number,
  vocabulary: Vocabulary,
): Incomplete | null {
  return toIncomplete(
    gaps.map((gap) => ({
      bound: gap.bound as Bound,
      detail: describe(gap, request, rowCount, vocabulary),
      paths: gap.paths,
    })),
  );
}

function describe(gap: Gap, request: SearchRequest, rowCount: number, vocabulary: Vocabulary): string {
  const raise = raiser(request, tableForMode(request.mode), vocabulary);
  const resume =
    rowCount > 0 ? suggest("continue with", vocabulary("offset", request.offset + rowCount)) : undefined;
  const narrow = "narrow the search";
  const files = plural(gap.count, "file");
  switch (gap.bound as Bound) {
    case "max-results":
      return advise(`stopped after ${plural(rowCount, "row")}, and there are more`, resume, raise("max"));
    case "max-output-bytes": {
      const limit = `${formatSize(request.maxOutputBytes)} of output`;
      return advise(`stopped at ${limit}`, resume, raise("maxOutputBytes"));
    }
    case "max-total-bytes":
      return advise(`stopped at ${formatSize(request.maxTotalBytes)} read`, narrow, raise("maxTotalBytes"));
    case "walk-budget":
      return advise(
        `stopped after ${plural(request.walkBudget, "entry", "entries")}`,
        narrow,
        raise("walkBudget"),
      );
    case "timeout":
      return advise(
        `stopped after ${formatNumber(request.timeoutMs)} ms, as time ran out`,
        narrow,
        raise("timeoutMs"),
      );
    case "max-count":
      return advise(
        `${files} had more than ${plural(request.maxCount ?? 0, "matching line")}`,
        raise("maxCount"),
      );
    case "max-file-bytes":
      return advise(`${files} over ${formatSize(request.maxBytes)} went unsearched`, raise("maxBytes"));
    case "unreadable":
      return `${plural(gap.count, "path")} could not be read${gap.cause ? ` (${gap.cause})` : ""}`;
    case "changed":
      return advise(`${files} changed while being read`, "search again");
  }
}
