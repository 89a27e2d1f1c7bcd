import type { Bound, InventoryBound, InventoryItem, Skipped, Summary } from "../native/contract.ts";
import type { SearchMode } from "../options/types.ts";

export interface ContextLine {
  line: number;
  text: string;
}

/** A match within its row: `text.slice(start, end)`. */
export interface Submatch {
  readonly start: number;
  readonly end: number;
}

/** The innermost definition around a match. */
export interface Definition {
  kind: string;
  /** Qualified, such as `Store.open`. */
  name: string;
  startLine: number;
  endLine: number;
}

/** One line on which a match starts. */
export interface Match {
  /** Relative to the root, with `/`. */
  file: string;
  line: number;
  /** Of the first match: 1-based, in bytes. */
  column: number;
  /** The line, cut around the first match when it is long. A multi-line match joins its lines with LF. */
  text: string;
  submatches: readonly Submatch[];
  before: readonly ContextLine[];
  after: readonly ContextLine[];
  symbol?: Definition;
}

export interface FileCount {
  file: string;
  /** Lines on which a match starts. */
  count: number;
}

/** Something that the answer leaves out, and why. */
export interface Shortfall<Name = Bound> {
  bound: Name;
  detail: string;
  /** At most 20. */
  paths: string[];
}

export interface Incomplete<Name = Bound> extends Shortfall<Name> {
  also: Shortfall<Name>[];
}

export type NoticeCode =
  | "input-not-searched"
  | "offset-past-end"
  | "no-file-selected"
  | "ignored-entries"
  | "looks-like-regex"
  | "looks-like-literal"
  | "dot-stops-at-line-end"
  | "other-encoding"
  | "trailing-blank-line"
  | "trailing-white-space"
  | "replacement-character"
  | "withheld"
  | "subfolder-only";

/** Why an answer may be empty, and what to try. */
export interface Notice {
  code: NoticeCode;
  message: string;
}

export interface Report {
  schemaVersion: 1;
  /** Null when nothing was left out. */
  incomplete: Incomplete | null;
  skipped: Skipped;
  notices: Notice[];
  /** Entries visited. */
  scanned: number;
  stats: Summary["stats"];
}

interface SearchReport extends Report {
  /** The first 16 hex digits of the pattern's SHA-256, and its length. */
  pattern: { digest: string; bytes: number };
}

export interface MatchesResult extends SearchReport {
  matches: Match[];
}

export interface MatchingFilesResult extends SearchReport {
  files: string[];
}

export interface CountResult extends SearchReport {
  counts: FileCount[];
  total: number;
}

/** What follows the last row of a stream. */
export interface StreamSummary extends SearchReport {
  /** How many there were. */
  rows: number;
}

export interface FilesResult extends Report {
  pattern: null;
  files: string[];
}

export type SearchResult<Mode extends SearchMode = "matches"> = {
  matches: MatchesResult;
  files: MatchingFilesResult;
  count: CountResult;
}[Mode];

export type AnyResult = SearchResult<SearchMode> | FilesResult;

export interface InventoryResult {
  schemaVersion: 1;
  /** One for each path, in the order given. */
  results: InventoryItem[];
  incomplete: Incomplete<InventoryBound> | null;
  /** From the command, when an agent's settings have left something out. */
  notices?: Notice[];
}

/** `firstLine` is that of the contents of a path that had its own range, as `a.ts:10-40` does. */
export type RangedItem = InventoryItem & { firstLine?: number };

export interface RangedInventory extends InventoryResult {
  results: RangedItem[];
}
