/** From options to the results of `rank`, and of `files` with `fuzzy`, on any engine. */
import { usageError } from "../errors.ts";
import { type Job, runJobSync } from "../native/calls.ts";
import type { Coverage, FuzzySummary, PackedAnswer, RankSummary } from "../native/contract.ts";
import { checkOptions } from "../options/check.ts";
import type { CallOptions } from "../options/types.ts";
import { nameIn } from "../options/vocabulary.ts";
import { formatSize } from "../quantities.ts";
import type { Caller } from "../query/caller.ts";
import { type Engine, prepare } from "../query/search.ts";
import { looksLikeGlob } from "../results/path-shape.ts";
import type { RangedItem } from "../results/types.ts";
import { nearestTo, runSteps, withNearestNames, withNearestNamesSync } from "./nearest.ts";
import {
  FUZZY_OPTIONS,
  type FuzzyOptions,
  MAX_NAME_LENGTH,
  MAX_QUERY_BYTES,
  RANK_OPTIONS,
  type RankOptions,
} from "./options.ts";
import { pageOfBest } from "./report.ts";
import type { FuzzyResult, RankResult } from "./types.ts";

/** Each takes a walk. */
const MOST_MISSING = 3;

interface Question<Result> {
  /** The same selection as a search, which gives the wording of what went wrong. */
  search: ReturnType<typeof prepare>;
  job: Job;
  toResult(answer: PackedAnswer): Result;
}

function rankQuestion(given: RankOptions, caller: Caller): Question<RankResult> {
  const {
    query,
    max = RANK_OPTIONS.max.default,
    ...options
  } = checkOptions(given, RANK_OPTIONS, caller.vocabulary);
  if ((query === undefined) === (options.patternFile === undefined)) {
    throw usageError(`ranking needs either a query or ${nameIn(caller.vocabulary, "patternFile")}`);
  }
  const search = prepare("search", { ...options, max, pattern: query, regex: false }, caller);
  const { request, patterns } = search.job;
  if (patterns.some(({ length }) => length > MAX_QUERY_BYTES)) {
    throw usageError(
      `the query is over the limit of ${formatSize(MAX_QUERY_BYTES)}; keep its title and its stack trace`,
    );
  }
  return {
    search,
    job: { ...search.job, request: { ...request, kind: "rank", max: request.offset + max } },
    toResult(answer) {
      const summary: Coverage & RankSummary = JSON.parse(answer.summary);
      const { rows, report } = pageOfBest(summary.hits, summary, request, caller.vocabulary);
      const message = "ranked by relevance, not exhaustive";
      if (rows.length > 0) report.notices.unshift({ code: "ranked", message });
      return { ...report, hits: rows };
    },
  };
}

function fuzzyQuestion(given: FuzzyOptions, caller: Caller): Question<FuzzyResult> {
  const {
    fuzzy,
    max = FUZZY_OPTIONS.max.default,
    ...options
  } = checkOptions(given, FUZZY_OPTIONS, caller.vocabulary);
  if (fuzzy.length > MAX_NAME_LENGTH)
    throw usageError(`a fuzzy name has at most ${MAX_NAME_LENGTH} characters`);
  const search = prepare("list", { ...options, max }, caller);
  const { request, signal } = search.job;
  return {
    search,
    job: {
      request: { ...request, kind: "fuzzy", max: request.offset + max, close: false },
      patterns: [Buffer.from(fuzzy)],
      signal,
    },
    toResult(answer) {
      const summary: Coverage & FuzzySummary = JSON.parse(answer.summary);
      const { rows, report } = pageOfBest(summary.files, summary, request, caller.vocabulary);
      if (rows.length > 0)
        report.notices.unshift({ code: "ranked", message: "the nearest names, best first; not exhaustive" });
      const positions = summary.positions.slice(request.offset, request.offset + rows.length);
      return { ...report, pattern: null, files: rows, positions };
    },
  };
}

async function ask<Result>({ search, job, toResult }: Question<Result>, engine: Engine): Promise<Result> {
  try {
    return await withNearestNames(toResult(await engine(job)), search.job, engine);
  } catch (error) {
    throw await withNearestNames(search.explain(error), search.job, engine);
  }
}

export const rankHits = async (options: RankOptions, caller: Caller, engine: Engine) =>
  ask(rankQuestion(options, caller), engine);

export const findFiles = async (options: FuzzyOptions, caller: Caller, engine: Engine) =>
  ask(fuzzyQuestion(options, caller), engine);

export function findFilesSync(options: FuzzyOptions, caller: Caller): FuzzyResult {
  const { search, job, toResult } = fuzzyQuestion(options, caller);
  try {
    return withNearestNamesSync(toResult(runJobSync(job)), search.job);
  } catch (error) {
    throw withNearestNamesSync(search.explain(error), search.job);
  }
}

/** Gives the first few missing `items` of an inventory their nearest names, unless they came from a paths file. */
export async function addNearestPaths(
  items: RangedItem[],
  { paths = [], ...call }: CallOptions,
  caller: Caller,
  engine: Engine,
) {
  const isMissing = ({ exists, withheld, path }: RangedItem) =>
    !exists && !withheld && paths.includes(path) && !looksLikeGlob(path);
  for (const item of items.filter(isMissing).slice(0, MOST_MISSING)) {
    const { root, deny, confine, signal } = call;
    const { job } = prepare("list", { root, deny, confine, signal }, caller);
    item.nearest = await runSteps(nearestTo(item.path, job), engine);
  }
}

export const isFuzzy = (options: object): options is FuzzyOptions =>
  (options as Partial<FuzzyOptions> | null)?.fuzzy !== undefined;
