/** Text, or bytes that are searched for as they are. */
export type Pattern = string | Uint8Array;

export type SearchMode = "matches" | "files" | "files-without-match" | "count";

/** `basic` is grep's default syntax. */
export type Syntax = "literal" | "regex" | "basic";

export interface PlaceOptions {
  /** Stands for the working directory. Default: `process.cwd()`. */
  root?: string;
  /** Gitignore-style globs for paths that must not be searched, listed or named. */
  deny?: readonly string[];
}

export interface CallOptions extends PlaceOptions {
  /** Files and folders inside the boundary. Default: `root`. */
  paths?: readonly string[];
  /** A file of further paths, one a line. */
  pathsFile?: string;
  /** Refuses a path outside `root`, even if the repository is larger. */
  confine?: boolean;
  timeoutMs?: number;
  /** Stops the work; the call then fails with the code `aborted`. */
  signal?: AbortSignal;
}

export interface FilesOptions extends CallOptions {
  /** Only files that match one of these. A leading `!` excludes. */
  globs?: readonly string[];
  /** Further globs, which ignore case. */
  iglobs?: readonly string[];
  /** Only files of these ripgrep types. */
  types?: readonly string[];
  typesNot?: readonly string[];
  /** Same as `typesNot`. */
  typeNot?: readonly string[];
  /** Lifts every ignore rule. */
  noIgnore?: boolean;
  /** Leaves out dot files and dot folders. */
  noHidden?: boolean;
  maxDepth?: number;
  /** Gives paths in full, with the system's separator, instead of relative to `root`. */
  absolute?: boolean;
  /** The most rows to return. */
  max?: number;
  /** Rows to pass over first, for paging. */
  offset?: number;
  /** Counts the rows that the bounds leave out too, for up to half a second more, and says where most lie. */
  summary?: boolean;
  /** The most directory entries to visit. */
  walkBudget?: number;
  maxOutputBytes?: number;
}

export interface SearchOptions<Mode extends SearchMode = SearchMode> extends FilesOptions {
  /** Literal unless `regex` or `syntax` is set. Of several, any may match. */
  pattern?: Pattern | readonly Pattern[];
  /** Same as `pattern`. */
  patterns?: readonly Pattern[];
  /** A file whose whole content is the pattern. */
  patternFile?: string;
  /** A file of further patterns, one a line. */
  patternsFile?: string;
  /** Matching lines (the default), the files that match or those that do not, or a count for each that does. */
  mode?: Mode;
  regex?: boolean;
  /** `auto` reads a pattern as it seems to be meant, as the command does. The result says how. */
  syntax?: Syntax | "auto";
  /** Lets a regex span lines. */
  multiline?: boolean;
  /** With `multiline`, lets a dot match a line break. */
  dotAll?: boolean;
  ignoreCase?: boolean;
  /** Ignores case unless the pattern has a capital. */
  smartCase?: boolean;
  word?: boolean;
  /** Same as `word`. */
  wordRegexp?: boolean;
  /** A match must be a whole line. */
  wholeLine?: boolean;
  /** Same as `wholeLine`. */
  lineRegexp?: boolean;
  /** Selects the lines that do not match. */
  invert?: boolean;
  /** Same as `invert`. */
  invertMatch?: boolean;
  /** Makes each match a row, whose text is the match. A count then counts matches. */
  onlyMatching?: boolean;
  /** Cuts each line to this length. 0 is the most: 65,535. */
  maxColumns?: number;
  /** Leaves out each line's indent. */
  trim?: boolean;
  /** Gives each submatch its capture groups. */
  groups?: boolean;
  /** Searches binary files too. */
  text?: boolean;
  /** Same as `text`. */
  binary?: boolean;
  /** Is searched as the file `<stdin>`, before any `paths` and in place of the root. */
  input?: string | Uint8Array;
  /** The encoding of files that have no BOM, such as `latin1`. */
  encoding?: string;
  /** Lines of context on both sides. */
  context?: number;
  before?: number;
  /** Same as `before`. */
  beforeContext?: number;
  after?: number;
  /** Same as `after`. */
  afterContext?: number;
  /** Gives each row the definition around it. */
  symbols?: boolean;
  /** The most rows from one file. */
  maxCount?: number;
  /** The largest file to read. */
  maxBytes?: number;
  maxTotalBytes?: number;
}

export interface InventoryOptions extends CallOptions {
  /** Adds each text file's contents. */
  contents?: boolean;
  /** Only these lines of the contents: `[10, 40]` or `"10-40"`. Implies `contents`. */
  lines?: string | readonly [first: number, last: number];
  encoding?: string;
  /** The largest file to read. */
  maxBytes?: number;
  /** The most contents from one file. */
  maxContentBytes?: number;
  /** The most entries from one folder. */
  maxEntries?: number;
  maxTotalBytes?: number;
  maxTotalEntries?: number;
}

export interface RepositoryOptions extends PlaceOptions {
  /** `auto` uses file events where they can be trusted; `sweep` always checks every file's metadata. */
  freshness?: "auto" | "sweep";
  /** Past this much index, files are scanned instead. */
  maxMemoryBytes?: number;
}
