import { lookupsOn } from "../definitions/lookups.ts";
import type { DefinitionsOptions, OutlineOptions, UsesOptions } from "../definitions/options.ts";
import type { DefinitionsResult, OutlineResult, UsesResult } from "../definitions/types.ts";
import { usageError } from "../errors.ts";
import { runJob } from "../native/calls.ts";
import type { IndexStatus } from "../native/contract.ts";
import { openIndex, statusOf, untilBuilt } from "../native/warm-index.ts";
import { checkOptions } from "../options/check.ts";
import { toPlace } from "../options/request.ts";
import { REPOSITORY_OPTIONS } from "../options/table.ts";
import type {
  FilesOptions,
  InventoryOptions,
  PlaceOptions,
  RepositoryOptions,
  SearchMode,
} from "../options/types.ts";
import { type Caller, libraryCaller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { answer, type Engine, type Task } from "../query/search.ts";
import type { FuzzyOptions, RankOptions } from "../ranking/options.ts";
import { findFiles, isFuzzy, rankHits } from "../ranking/queries.ts";
import type { FuzzyResult, RankResult } from "../ranking/types.ts";
import type { FilesResult, InventoryResult, Report, SearchResult } from "../results/types.ts";
import { resultSpeller } from "./absolute.ts";
import { type RowStream, streamFor } from "./stream.ts";
import type { Rooted, SearchOptions } from "./types.ts";

/** A repository with a warm index. Its root is fixed, and a call's `deny` adds to the repository's. */
export interface Repository {
  search<Mode extends SearchMode = "matches">(
    options: Rooted<SearchOptions<Mode>>,
  ): Promise<SearchResult<Mode>>;
  stream<Mode extends SearchMode = "matches">(options: Rooted<SearchOptions<Mode>>): RowStream<Mode>;
  definitions(options: Rooted<DefinitionsOptions>): Promise<DefinitionsResult>;
  outline(options: Rooted<OutlineOptions>): Promise<OutlineResult>;
  uses(options: Rooted<UsesOptions>): Promise<UsesResult>;
  rank(options: Rooted<RankOptions>): Promise<RankResult>;
  files(options: Rooted<FuzzyOptions>): Promise<FuzzyResult>;
  files(options?: Rooted<FilesOptions>): Promise<FilesResult>;
  inventory(options: Rooted<InventoryOptions>): Promise<InventoryResult>;
  /** Resolves once the first build has ended. Calls made earlier are answered by scanning. */
  ready(): Promise<void>;
  status(): IndexStatus;
  /** Frees the index. Calls under way finish; later ones fail. */
  close(): Promise<void>;
  /** Lets `await using` close it. */
  [Symbol.asyncDispose](): Promise<void>;
}

/** Opens a repository and builds its index in the background, in memory. Every answer equals a scan's. */
export async function openRepository(given: RepositoryOptions = {}): Promise<Repository> {
  const caller = libraryCaller;
  const options = checkOptions(given, REPOSITORY_OPTIONS, caller.vocabulary);
  const { root, deny } = toPlace(options);
  const index = openIndex(root, options);
  const engine: Engine = (job) => runJob(job, index);
  const lookups = lookupsOn(engine, caller);
  let closed = false;

  function placed<Options extends PlaceOptions>(call: Options): Options {
    if (closed) throw usageError("the repository is closed");
    // What is not an object, or not a list, goes on unchanged for the usual check to refuse.
    if (typeof call !== "object") return call;
    if (call?.root !== undefined) throw usageError("root is fixed when the repository is opened");
    const more = call?.deny ?? [];
    return { ...call, root, deny: Array.isArray(more) ? [...more, ...deny] : more };
  }

  async function ask(task: Task, call: FilesOptions) {
    const options = placed(call);
    return answer(task, options, caller, engine).then(resultSpeller(options));
  }

  async function askWith<Options extends FilesOptions, Result extends Report>(
    query: (options: Options, caller: Caller, engine: Engine) => Promise<Result>,
    call: Options,
  ) {
    const options = placed(call);
    return query(options, caller, engine).then(resultSpeller(options));
  }

  async function close() {
    closed = true;
    index.close();
  }

  return {
    search: <Mode extends SearchMode>(call: SearchOptions<Mode>) =>
      ask("search", call) as Promise<SearchResult<Mode>>,
    stream: <Mode extends SearchMode>(call: SearchOptions<Mode>) =>
      streamFor(caller, placed(call), index) as RowStream<Mode>,
    definitions: (call) => askWith((options) => lookups.definitions(options), call),
    outline: (call) => askWith(lookups.outline, call),
    uses: (call) => askWith(lookups.uses, call),
    rank: (call) => askWith(rankHits, call),
    files: ((call: FilesOptions = {}) =>
      isFuzzy(call) ? askWith(findFiles, call) : ask("list", call)) as Repository["files"],
    inventory: async (call) => takeInventory(placed(call), caller),
    ready: () => untilBuilt(index),
    status: () => statusOf(index),
    close,
    [Symbol.asyncDispose]: close,
  };
}
