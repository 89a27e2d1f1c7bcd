/** The fields that the results of `definitions`, `outline` and `uses` share with a search's. */
import type { Coverage, FileList, Unparsed } from "../native/contract.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { formatNumber, plural } from "../quantities.ts";
import { type SearchJob, toReport } from "../results/search.ts";
import type { Notice, NoticeCode, Report } from "../results/types.ts";

/** A notice names this many files. More would crowd out the answer. */
const NAMED_FILES = 5;

type Summary = Coverage & { total: number; unparsed: Unparsed };

/** `consequence` says what it means for this kind of answer that a file is in another language. */
export function lookupReport(
  summary: Summary,
  rowCount: number,
  job: SearchJob,
  consequence: string,
  vocabulary: Vocabulary,
): Report {
  const passedOver = Math.min(summary.total, job.request.offset);
  const asSearch = {
    ...summary,
    passedOver,
    reading: 0,
    readingsWithMore: [],
    badReading: null,
    counted: null,
  };
  // A name is no pattern, so there is no advice on how it was read.
  const { pattern: _, ...report } = toReport(asSearch, rowCount, { ...job, patterns: [] }, vocabulary);
  const holding = job.patterns.length > 0 ? " with the name" : "";
  const { otherLanguage, syntax } = summary.unparsed;
  const notices = [
    ...about("other-language", otherLanguage, `${holding} in another language, ${consequence}`),
    ...about("unparsed", syntax, `${holding} did not parse in full, so a definition may be missing`),
    ...report.notices,
  ];
  return { ...report, schemaVersion: 1, notices };
}

function about(code: NoticeCode, { count, paths }: FileList, fact: string): Notice[] {
  if (count === 0) return [];
  const rest = count > NAMED_FILES ? ` and ${formatNumber(count - NAMED_FILES)} more` : "";
  return [
    { code, message: `${plural(count, "file")}${fact}: ${paths.slice(0, NAMED_FILES).join(", ")}${rest}` },
  ];
}
