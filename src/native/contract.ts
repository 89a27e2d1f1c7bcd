/** What crosses between TypeScript and the addon. The Rust side is `request.rs` and `report/` in the core. */

/** Where a call runs and what it may not see. */
export interface Place {
  /** Absolute. Stands for the working directory. */
  root: string;
  /**
   * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
   * `root`, and a rule without one matches at any depth.
   */
  deny: string[];
}

/** A search with every default filled in. Its patterns travel beside it, as bytes. */
export interface SearchRequest extends Place {
  /** `files` lists the files that match; `list` lists every file and takes no pattern. */
  mode: "matches" | "files" | "count" | "list";
  /** As the caller wrote them. Empty means `root`. */
  paths: string[];
  regex: boolean;
  multiline: boolean;
  ignoreCase: boolean;
  smartCase: boolean;
  word: boolean;
  encoding?: string;
  globs: string[];
  types: string[];
  typesNot: string[];
  hidden: boolean;
  ignore: boolean;
  maxDepth?: number;
  /** Real paths of the lane files, which are left out of the search. */
  patternFile?: string;
  pathsFile?: string;
  before: number;
  after: number;
  symbols: boolean;
  offset: number;
  max: number;
  maxCount?: number;
  maxBytes: number;
  maxTotalBytes: number;
  walkBudget: number;
  maxOutputBytes: number;
  timeoutMs: number;
}

export type Bound =
  | "max-results"
  | "max-count"
  | "max-file-bytes"
  | "max-total-bytes"
  | "walk-budget"
  | "max-output-bytes"
  | "timeout"
  | "unreadable"
  | "changed";

/** Something that was not searched. */
export interface Gap {
  bound: Bound;
  /** How many paths it hit; `paths` holds the first 20. A bound that ends the search names where, if it knows. */
  count: number;
  paths: string[];
  /** The system's reason for the first path, such as "permission denied", or what was left out if not rows. */
  cause?: string;
}

export interface Skipped {
  symlinks: number;
  binary: number;
  special: number;
  unreadable: number;
  large: number;
  ignored: number;
  denied: number;
  patternFile: number;
  pathsFile: number;
}

export interface Summary {
  /** Null in `list` mode. */
  pattern: { digest: string; bytes: number } | null;
  /** The bound that ended the search, if one did, comes first. */
  gaps: Gap[];
  skipped: Skipped;
  scanned: number;
  stats: { engine: "scan" | "index"; filesRead: number; bytesRead: number; ms: number };
  /** Rows that `offset` passed over. */
  passedOver: number;
  /** With `symbols`: one for each row. */
  symbols?: ({ kind: string; name: string; startLine: number; endLine: number } | null)[];
  /** These explain an empty answer, and hold only for one. */
  selectedAnyFile: boolean;
  /** The pattern is not ASCII and some file is not UTF-8. */
  metOtherEncoding: boolean;
  /** The way from `root` up to the boundary, such as "../..". Empty at the top. */
  toBoundary: string;
}

/**
 * Rows in bulk. Strings lie end to end in `text`, as UTF-8. `numbers` gives each one's size: twice its length in
 * bytes, plus 1 unless it is all ASCII. For each file, `numbers` holds:
 *
 * - `list`, `files`: path size
 * - `count`: path size, count
 * - `matches`: path size, row count, and for each row: line, column, text size, submatch count,
 *   (start, end) for each submatch, in UTF-16 units. When `before` or `after` is set, each row goes on with: count
 *   of lines before, count of lines after, the number of the first line after, and the size of each of those lines.
 *
 * A multi-line row's text joins its lines with LF.
 */
export interface PackedAnswer {
  /** A `Summary`, as JSON. */
  summary: string;
  /** A character for each byte, so that an ASCII string is a mere slice of it. */
  text: string;
  numbers: Uint32Array;
}

export interface InventoryRequest extends Place {
  paths: string[];
  contents: boolean;
  /** First and last line, 1-based and inclusive. */
  lines?: [number, number];
  encoding?: string;
  maxBytes: number;
  maxContentBytes: number;
  maxEntries: number;
  maxTotalBytes: number;
  maxTotalEntries: number;
  timeoutMs: number;
}

export type EntryType = "file" | "directory" | "symlink" | "special";

export type InventoryBound =
  | "max-file-bytes"
  | "max-content-bytes"
  | "max-entries"
  | "max-total-bytes"
  | "max-total-entries"
  | "timeout"
  | "unreadable"
  | "changed";

export interface InventoryItem {
  path: string;
  exists: boolean;
  type: EntryType | null;
  bytes?: number;
  /** Absent for a binary file. */
  lines?: number;
  binary?: boolean;
  readable?: boolean;
  /** Decoded, without a BOM. When a bound cuts it, the whole lines that fit. Absent for a binary file. */
  contents?: string;
  /** Sorted. Denied entries are left out and counted in `denied`. */
  entries?: { name: string; type: EntryType }[];
  denied?: number;
  /** Whether a symlink leads to something that exists inside the boundary. */
  resolves?: boolean;
  /** The bound that held something back. */
  withheld?: InventoryBound;
}

export interface IndexStatus {
  /** `capped`: the memory cap was reached, and the files past it are scanned. `failed`: all are. */
  health: "building" | "ready" | "capped" | "failed" | "closed";
  freshness: "events" | "sweep";
  /** Why it sweeps although `auto` was asked for, or why it failed. */
  reason?: string;
  /** Files and source bytes that the index covers. */
  files: number;
  bytes: number;
  memoryBytes: number;
  maxMemoryBytes: number;
}

/** One call's handle. */
export interface Control {
  /** Stops the work soon; the call then fails with the code `aborted`. */
  cancel(): void;
  /** Entries visited so far. */
  scanned(): number;
}

export interface NativeIndex {
  /** As JSON. */
  status(): string;
  /** Stops the background work and frees the memory. Later searches through it scan. */
  close(): void;
}

/** A blocking connection to a Unix socket or a named pipe. */
export interface Link {
  /** Sends `bytes`, which may be none, and returns the next that arrive. Fails with the code `host`. */
  exchange(bytes: Uint8Array, patienceMs: number): Buffer;
  close(): void;
}

/**
 * Requests are JSON. Async calls run on libuv's pool. A failure is an `Error` whose message is
 * `<code>: <text>`, where the code is one of `usage` (unknown type or encoding, bad glob), `bad-regex`,
 * `not-found`, `outside-boundary`, `denied`, `io`, `aborted` or `internal` (a panic).
 */
export interface Addon {
  Control: new () => Control;
  Link: new (address: string) => Link;
  /** Starts indexing `root` in the background. */
  Index: new (
    root: string,
    sweep: boolean,
    maxMemoryBytes: number,
  ) => NativeIndex;
  search(
    request: string,
    patterns: Uint8Array[],
    control: Control,
    index?: NativeIndex,
  ): Promise<PackedAnswer>;
  searchSync(request: string, patterns: Uint8Array[]): PackedAnswer;
  /** `InventoryItem[]`, as JSON. */
  inventory(request: string, control: Control): Promise<string>;
  /** The real path of the boundary around `root`. */
  boundary(root: string): string;
  /** Reads at most `limit + 1` bytes of a regular, undenied file inside the boundary or `tempFolder`. */
  readLane(
    place: string,
    path: string,
    tempFolder: string,
    limit: number,
  ): { realPath: string; bytes: Buffer };
  /** `Record<type, glob[]>`, as JSON. */
  fileTypes(): string;
}
