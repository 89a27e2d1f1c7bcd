/** `search` with `output_mode: ranked`, what follows a search for words that occur nowhere, and `files` with `fuzzy`. */
import type { SearchOptions } from "../options/types.ts";
import { mostThatFit, type Page } from "../output/fit.ts";
import { renderHits, renderHitsFooter } from "../output/hits.ts";
import { PLAIN } from "../output/style.ts";
import { FUZZY_OPTIONS, type FuzzyOptions, RANK_OPTIONS, type RankOptions } from "../ranking/options.ts";
import type { Hit } from "../ranking/types.ts";
import type { AnyResult } from "../results/types.ts";
import { searchAnswer } from "./answers.ts";
import { collect, fit, pageOf } from "./page.ts";
import type { Queries } from "./queries.ts";

const UNASKED_HITS = 5;
/** The search has its answer already, so this waits less than it would. */
const UNASKED_TIMEOUT_MS = 3000;
const UNASKED_HEADING =
  "not exact: the nearest code by these words, ranked (output_mode: ranked gives more)\n";

const textOf = (hits: Hit[]) => collect((write) => renderHits(hits, PLAIN, write));

/** The page is fitted as text afterwards. */
const fetching = ({ rows, offset }: Page, ceiling: number) => ({
  max: Math.min(rows, ceiling),
  offset,
  maxOutputBytes: undefined,
});

/** Models send their usual fields in every mode, so those that mean nothing here are dropped. */
function toRankOptions(options: Omit<SearchOptions, "mode">): RankOptions {
  const own = Object.entries(options).filter(([name]) => name in RANK_OPTIONS);
  return { ...Object.fromEntries(own), query: [options.pattern].flat().join(" ") };
}

export async function rankedAnswer(queries: Queries, options: Omit<SearchOptions, "mode">): Promise<string> {
  const page = pageOf(options, RANK_OPTIONS.max.default);
  const result = await queries.rank({
    ...toRankOptions(options),
    ...fetching(page, RANK_OPTIONS.max.ceiling),
  });
  return fit(page, {
    available: result.hits.length,
    incomplete: result.incomplete,
    rows: (count) => textOf(result.hits.slice(0, count)),
    firstRowInBrief: () => textOf(result.hits.slice(0, 1)),
    footer: (incomplete) => renderHitsFooter(result, incomplete, PLAIN, false),
  });
}

/** Adds a few hits to the `answer` of a search for several words that found nothing. */
export async function withRankedFallback(
  answer: string,
  result: AnyResult,
  queries: Queries,
  options: Omit<SearchOptions, "mode">,
): Promise<string> {
  const rows = "matches" in result ? result.matches : "counts" in result ? result.counts : result.files;
  const words = `${options.pattern}`.replace(/\\[a-zA-Z]/g, " ");
  const isExact = options.regex === false || options.syntax === "literal" || options.invert;
  const hasWords = /\s/.test(`${options.pattern}`.trim()) && (words.match(/[\p{L}_]{2,}/gu)?.length ?? 0) > 1;
  if (rows.length > 0 || result.incomplete || options.offset || isExact || !hasWords) return answer;

  const asked = {
    ...toRankOptions(options),
    query: words,
    max: UNASKED_HITS,
    maxOutputBytes: undefined,
    timeoutMs: UNASKED_TIMEOUT_MS,
  };
  // A failure here must not hide the answer.
  const { hits } = await queries.rank(asked).catch(() => ({ hits: [] }));
  const withFirst = (count: number) => answer + UNASKED_HEADING + textOf(hits.slice(0, count));
  const count = mostThatFit(
    hits.length,
    (each) => Buffer.byteLength(withFirst(each)) <= pageOf(options).bytes,
  );
  return count > 0 ? withFirst(count) : answer;
}

export async function fuzzyAnswer(queries: Queries, options: FuzzyOptions): Promise<string> {
  const page = pageOf(options, FUZZY_OPTIONS.max.default);
  return searchAnswer(
    await queries.fuzzy({ ...options, ...fetching(page, FUZZY_OPTIONS.max.ceiling) }),
    page,
  );
}
