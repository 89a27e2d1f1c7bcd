import { runJob } from "../native/calls.ts";
import type { FilesOptions, InventoryOptions, SearchMode, SearchOptions } from "../options/types.ts";
import { libraryCaller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { answer, answerSync } from "../query/search.ts";
import type { FilesResult, InventoryResult, SearchResult } from "../results/types.ts";

/** Scans the repository around `root` off the main thread. Check `incomplete` before trusting an absence. */
export function search<Mode extends SearchMode = "matches">(options: SearchOptions<Mode>) {
  return answer("search", options, libraryCaller, runJob) as Promise<SearchResult<Mode>>;
}

/** As `search`, but blocks until it has the answer. */
export function searchSync<Mode extends SearchMode = "matches">(options: SearchOptions<Mode>) {
  return answerSync("search", options, libraryCaller) as SearchResult<Mode>;
}

/** Lists the files that a search would look at. */
export function files(options: FilesOptions = {}) {
  return answer("list", options, libraryCaller, runJob) as Promise<FilesResult>;
}

/** Answers `ls`, `stat`, `wc -l` and `cat` for many paths in one call. */
export function inventory(options: InventoryOptions): Promise<InventoryResult> {
  return takeInventory(options, libraryCaller);
}
