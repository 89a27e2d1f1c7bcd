import { gatherPaths } from "../lanes/paths.ts";
import { gatherPatterns, type Patterns } from "../lanes/patterns.ts";
import { concealInError } from "../lanes/private-lines.ts";
import { type Job, runJobSync } from "../native/calls.ts";
import type { PackedAnswer } from "../native/contract.ts";
import { checkOptions } from "../options/check.ts";
import { toPlace, toSearchRequest } from "../options/request.ts";
import { FILES_OPTIONS, type OptionTable, tableForMode } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { withNearestNames, withNearestNamesSync } from "../ranking/nearest.ts";
import { type LazyResult, toSearchResult, unpacked } from "../results/search.ts";
import type { AnyResult } from "../results/types.ts";
import { adviseOnTarget } from "./bad-target.ts";
import type { Caller } from "./caller.ts";
import { unknownType } from "./unknown-type.ts";

/** The scan, an index in this process, or the index host. */
export type Engine = (job: Job) => Promise<PackedAnswer>;

/** `list` gives every file and takes no pattern. */
export type Task = "search" | "list";

export function prepare(
  task: Task,
  given: SearchOptions,
  caller: Caller,
  table: OptionTable = task === "list" ? FILES_OPTIONS : tableForMode(given?.mode),
) {
  const options = checkOptions(given, table, caller.vocabulary);
  const place = toPlace(options);
  const { patterns, patternFile, readings, isAuto }: Patterns =
    task === "list" ? { patterns: [], readings: [], isAuto: false } : gatherPatterns(options, place, caller);
  const targets = gatherPaths(options, place, caller);
  const mode = task === "list" ? task : (options.mode ?? "matches");
  const { paths, pathsFile } = targets;
  const positions = caller.wantsDetails ?? false;
  const identifies = options.groups || (positions && patterns.length > 1);
  const request = toSearchRequest(
    mode,
    options,
    place,
    { paths, pathsFile, patternFile },
    { readings, positions, identifies },
  );
  const explain = (error: unknown) =>
    unknownType(error, request, caller.vocabulary) ??
    adviseOnTarget(concealInError(error, targets), paths, caller.vocabulary);
  const { input } = options;
  const withInput =
    input === undefined ? patterns : [...patterns, typeof input === "string" ? Buffer.from(input) : input];
  return { job: { request, patterns: withInput, readings, isAuto, signal: options.signal }, explain };
}

export async function answerLazily(
  task: Task,
  options: SearchOptions,
  caller: Caller,
  engine: Engine,
): Promise<LazyResult> {
  const { job, explain } = prepare(task, options, caller);
  try {
    return await withNearestNames(toSearchResult(await engine(job), job, caller.vocabulary), job, engine);
  } catch (error) {
    throw await withNearestNames(explain(error), job, engine);
  }
}

export const answer = (task: Task, options: SearchOptions, caller: Caller, engine: Engine) =>
  answerLazily(task, options, caller, engine).then(unpacked);

export function answerSync(task: Task, options: SearchOptions, caller: Caller): AnyResult {
  const { job, explain } = prepare(task, options, caller);
  try {
    return withNearestNamesSync(unpacked(toSearchResult(runJobSync(job), job, caller.vocabulary)), job);
  } catch (error) {
    throw withNearestNamesSync(explain(error), job);
  }
}
