export type { DefinitionsOptions, OutlineOptions, UsesOptions } from "./definitions/options.ts";
export type { DefinitionsResult, OutlineResult, Use, UsesResult } from "./definitions/types.ts";
export { type ErrorCode, RepoSearchError } from "./errors.ts";
export {
  definitions,
  files,
  filesSync,
  inventory,
  outline,
  rank,
  search,
  searchSync,
  uses,
} from "./library/one-shot.ts";
export { openRepository, type Repository } from "./library/repository.ts";
export { type RowStream, stream } from "./library/stream.ts";
export type { SearchOptions } from "./library/types.ts";
export type {
  Bound,
  EntryType,
  FoundDefinition,
  IndexStatus,
  InventoryBound,
  InventoryItem,
  OutlineEntry,
  Share,
  Skipped,
  Totals,
} from "./native/contract.ts";
export type {
  FilesOptions,
  InventoryOptions,
  Pattern,
  RepositoryOptions,
  SearchMode,
  Syntax,
} from "./options/types.ts";
export type { FuzzyOptions, RankOptions } from "./ranking/options.ts";
export type { FuzzyResult, Hit, RankResult } from "./ranking/types.ts";
export type {
  ContextLine,
  CountResult,
  Definition,
  FileCount,
  FilesResult,
  Incomplete,
  InventoryResult,
  Match,
  MatchesResult,
  MatchingFilesResult,
  Notice,
  NoticeCode,
  Position,
  SearchResult,
  Shortfall,
  StreamSummary,
  Submatch,
} from "./results/types.ts";
