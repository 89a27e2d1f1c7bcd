import { lookupsOn } from "../definitions/lookups.ts";
import type { DefinitionsOptions, OutlineOptions, UsesOptions } from "../definitions/options.ts";
import type { DefinitionsResult, OutlineResult, UsesResult } from "../definitions/types.ts";
import { runJob } from "../native/calls.ts";
import type { FilesOptions, InventoryOptions, SearchMode } from "../options/types.ts";
import { libraryCaller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { answer, answerSync } from "../query/search.ts";
import type { FuzzyOptions, RankOptions } from "../ranking/options.ts";
import { findFiles, findFilesSync, isFuzzy, rankHits } from "../ranking/queries.ts";
import type { FuzzyResult, RankResult } from "../ranking/types.ts";
import type { FilesResult, InventoryResult, SearchResult } from "../results/types.ts";
import { resultSpeller } from "./absolute.ts";
import type { SearchOptions } from "./types.ts";

/** Scans the repository around `root` off the main thread. Check `incomplete` before trusting an absence. */
export function search<Mode extends SearchMode = "matches">(options: SearchOptions<Mode>) {
  const result = answer("search", options, libraryCaller, runJob);
  return result.then(resultSpeller(options)) as Promise<SearchResult<Mode>>;
}

/** As `search`, but blocks until it has the answer. */
export function searchSync<Mode extends SearchMode = "matches">(options: SearchOptions<Mode>) {
  return resultSpeller(options)(answerSync("search", options, libraryCaller)) as SearchResult<Mode>;
}

/** Lists the files that a search would look at, or with `fuzzy` the nearest to a name. */
export function files(options: FuzzyOptions): Promise<FuzzyResult>;
export function files(options?: FilesOptions): Promise<FilesResult>;
export function files(options: FilesOptions = {}) {
  const result = isFuzzy(options)
    ? findFiles(options, libraryCaller, runJob)
    : (answer("list", options, libraryCaller, runJob) as Promise<FilesResult>);
  return result.then(resultSpeller(options));
}

/** As `files`, but blocks until it has the answer. */
export function filesSync(options: FuzzyOptions): FuzzyResult;
export function filesSync(options?: FilesOptions): FilesResult;
export function filesSync(options: FilesOptions = {}) {
  return resultSpeller(options)(
    isFuzzy(options)
      ? findFilesSync(options, libraryCaller)
      : (answerSync("list", options, libraryCaller) as FilesResult),
  );
}

/** Finds the code that best fits a question or a bug report. The answer is not exhaustive. */
export function rank(options: RankOptions): Promise<RankResult> {
  return rankHits(options, libraryCaller, runJob).then(resultSpeller(options));
}

const lookups = lookupsOn(runJob, libraryCaller);

/** Finds where a name is defined, best first, with the text of each definition. */
export function definitions(options: DefinitionsOptions): Promise<DefinitionsResult> {
  return lookups.definitions(options).then(resultSpeller(options));
}

/** Lists the definitions of files in source order, with their signatures. */
export function outline(options: OutlineOptions): Promise<OutlineResult> {
  return lookups.outline(options).then(resultSpeller(options));
}

/** Finds the lines that hold a name as a whole word, with the role of each. It goes by name, not by type. */
export function uses(options: UsesOptions): Promise<UsesResult> {
  return lookups.uses(options).then(resultSpeller(options));
}

/** Answers `ls`, `stat`, `wc -l` and `cat` for many paths in one call. */
export function inventory(options: InventoryOptions): Promise<InventoryResult> {
  return takeInventory(options, libraryCaller);
}
