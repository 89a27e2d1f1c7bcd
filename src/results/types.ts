import type {
  Bound,
  FoundDefinition,
  InventoryBound,
  InventoryItem,
  OutlineEntry,
  Skipped,
  Summary,
  Totals,
} from "../native/contract.ts";
import type { SearchMode, Syntax } from "../options/types.ts";

export interface ContextLine {
  line: number;
  text: string;
}

/** A match within its row: `text.slice(start, end)`. */
export interface Submatch {
  readonly start: number;
  readonly end: number;
  /** Which pattern it is of, from 0. Only with several patterns, or with `groups`. */
  readonly pattern?: number;
  /** With `groups`: the text of each group that took part, under its number and under any name. */
  readonly groups?: Readonly<Record<string, string>>;
}

/** Where a match lies in its line in the file. Columns count from 1, and an end lies just past the match. */
export interface Position {
  /** In bytes. */
  column: number;
  endColumn: number;
  utf16Column: number;
  utf16EndColumn: number;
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
  /** That of the first submatch. */
  pattern?: number;
  /** Only where `text` is cut: the line's first 100 matches, shown or not. */
  positions?: Position[];
  /** The line has more matches than `positions` holds. `onlyMatching` gives them all. */
  hasMorePositions?: true;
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
  | "read-as-regex"
  | "other-reading"
  | "bad-regex"
  | "offset-past-end"
  | "no-file-selected"
  | "nearest-files"
  | "nearest-names"
  | "other-language"
  | "unparsed"
  | "ranked"
  | "ignored-entries"
  | "ignored-repository"
  | "link-not-followed"
  | "not-checked-out"
  | "looks-like-regex"
  | "looks-like-literal"
  | "dot-stops-at-line-end"
  | "other-encoding"
  | "trailing-blank-line"
  | "trailing-white-space"
  | "replacement-character"
  | "withheld"
  | "subfolder-only";

/** How the call was understood, or why its answer may be empty, and what to try. */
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
  /** With the option `summary`, and for a count that does not list every file. */
  summary?: Totals;
}

interface SearchReport extends Report {
  /** The first 16 hex digits of the pattern's SHA-256, its length, and how it was read. */
  pattern: { digest: string; bytes: number; syntax: Syntax };
}

export interface MatchesResult extends SearchReport {
  matches: Match[];
}

export interface MatchingFilesResult extends SearchReport {
  files: string[];
}

export interface CountResult extends SearchReport {
  counts: FileCount[];
  /** Of all files, whichever page `counts` is. */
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
  "files-without-match": MatchingFilesResult;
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
export type RangedItem = InventoryItem & {
  /** For a missing path, the real ones that it may stand for. */
  nearest?: string[];
  firstLine?: number;
  /** For a path that names them, as `a.ts#Store.open` does. */
  definitions?: FoundDefinition[];
  /** Over MCP, in place of contents: printed as far as it fits in `room`. */
  outline?: { entries: OutlineEntry[]; room: number };
  note?: string;
};

export interface RangedInventory extends InventoryResult {
  results: RangedItem[];
}
