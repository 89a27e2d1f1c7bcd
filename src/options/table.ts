/** Every option, declared once. Validation, the parser, help, completions and MCP schemas read these tables. */

export interface Option {
  kind:
    | "switch"
    | "count"
    | "size"
    | "text"
    | "path"
    | "list"
    | "paths"
    | "patterns"
    | "bytes"
    | "range"
    | "signal";
  /** The first is the one that messages name. None: the option is the library's alone. */
  flags: readonly string[];
  /** A second name in the library. */
  alias?: string;
  help: string;
  /** What help calls the value. */
  value?: string;
  choices?: readonly string[];
  default?: number;
  least?: number;
  /** The highest number, or the longest list. */
  ceiling?: number;
}

export type OptionTable = Readonly<Record<string, Option>>;

const KiB = 1024;
const MiB = 1024 * KiB;
const GiB = 1024 * MiB;

export const MAX_LITERAL_BYTES = 16 * MiB;
export const MAX_REGEX_BYTES = 64 * KiB;
/** A submatch's offsets are packed into 16 bits each. */
export const MAX_COLUMNS = 2 ** 16 - 1;
export const MAX_PATHS_FILE_BYTES = 32 * MiB;

export const toggle = (flags: string[], help: string) => ({ kind: "switch", flags, help }) as const;

const count = (flags: string[], help: string, least: number, ceiling = 2 ** 32 - 1) =>
  ({ kind: "count", flags, help, value: "n", least, ceiling }) as const;

const bound = (kind: "count" | "size", flags: string[], help: string, initial: number, ceiling: number) =>
  ({
    kind,
    flags,
    help,
    value: kind === "size" ? "size" : "n",
    least: 1,
    default: initial,
    ceiling,
  }) as const;

const list = (flags: string[], value: string, help: string) =>
  ({ kind: "list", flags, help, value, ceiling: 256 }) as const;

const file = (flags: string[], help: string) => ({ kind: "path", flags, help, value: "file" }) as const;

const contextLines = (flags: string[], where: string) =>
  count(flags, `Show lines ${where} each match`, 0, 100);

const PLACE = {
  root: { kind: "path", flags: [], help: "Stands for the working directory" },
  deny: { kind: "list", flags: [], help: "Globs for paths that must stay unseen" },
} as const satisfies OptionTable;

const CALL = {
  ...PLACE,
  confine: toggle([], "Hold the call to root"),
  paths: { kind: "paths", flags: ["--path"], value: "path", help: "A file or folder", ceiling: 100_000 },
  pathsFile: file(["--paths-file"], "Read paths from a file, one a line (- for stdin)"),
  timeoutMs: { ...bound("count", ["--timeout"], "Time limit", 30_000, 600_000), value: "ms" },
  signal: { kind: "signal", flags: [], help: "Stops the work" },
} as const satisfies OptionTable;

const READING = {
  encoding: { kind: "text", flags: ["--encoding"], value: "label", help: "Encoding of files with no BOM" },
  maxBytes: bound("size", ["--max-bytes", "--max-filesize"], "Largest file to read", GiB, 4 * GiB),
} as const satisfies OptionTable;

export const FILES_OPTIONS = {
  ...CALL,
  globs: list(["--glob", "-g", "--include"], "glob", "Only files that match; a leading ! excludes"),
  iglobs: list(["--iglob"], "glob", "The same, in any case"),
  types: list(["--type", "-t"], "type", "Only files of this type"),
  typesNot: { ...list(["--type-not", "-T"], "type", "No files of this type"), alias: "typeNot" },
  noIgnore: toggle(["--no-ignore", "-u"], "Lift every ignore rule"),
  noHidden: toggle(["--no-hidden"], "Leave out dot files and dot folders"),
  maxDepth: count(["--max-depth", "-d", "--maxdepth"], "Go at most this many levels below a path", 0),
  absolute: toggle([], "Give paths in full"),
  max: bound("count", ["--max"], "Most files", 2_000_000, 2_000_000),
  offset: count(["--offset"], "Pass over this many rows first, for paging", 0),
  summary: toggle(["--summary"], "Total a cut answer (or --no-summary)"),
  walkBudget: bound("count", ["--max-entries"], "Most entries to visit", 2_000_000, 50_000_000),
  maxOutputBytes: bound("size", ["--max-output-bytes"], "Most output", 64 * MiB, 256 * MiB),
} as const satisfies OptionTable;

/** A search whose rows are files: the `files` and `count` modes. */
const PER_FILE_OPTIONS = {
  pattern: {
    kind: "patterns",
    flags: ["--pattern", "-e", "--regexp"],
    alias: "patterns",
    value: "text",
    help: "A pattern; repeat it to match any of several",
  },
  patternFile: file(["--pattern-file"], "The whole file is the pattern (- for stdin)"),
  patternsFile: file(["--file", "-f"], "Each line of the file is a pattern (- for stdin)"),
  mode: {
    kind: "text",
    flags: [],
    choices: ["matches", "files", "files-without-match", "count"],
    help: "What a row is",
  },
  regex: toggle(["--regex", "-E", "-P", "--extended-regexp"], "The pattern is a regular expression"),
  syntax: {
    kind: "text",
    flags: ["--syntax"],
    value: "name",
    choices: ["auto", "literal", "regex", "basic"],
    help: "auto, literal (-F), regex (-E) or basic (-G)",
  },
  dotAll: toggle(["--multiline-dotall"], "Let a dot match a line break too"),
  multiline: toggle(["--multiline", "-U"], "Let a regular expression span lines"),
  ignoreCase: toggle(["--ignore-case", "-i"], "Ignore case"),
  smartCase: toggle(["--smart-case", "-S"], "Ignore case unless the pattern has a capital"),
  word: { ...toggle(["--word-regexp", "-w", "--word"], "Match whole words only"), alias: "wordRegexp" },
  wholeLine: { ...toggle(["--line-regexp", "-x"], "Match whole lines only"), alias: "lineRegexp" },
  invert: { ...toggle(["--invert-match", "-v"], "Select the lines that do not match"), alias: "invertMatch" },
  onlyMatching: toggle(["--only-matching", "-o"], "Show each match alone, as a row"),
  maxColumns: count(["--max-columns", "-M"], "Cut lines to this length (0 for the most)", 0),
  trim: toggle(["--trim"], "Leave out each line's indent"),
  groups: toggle(["--groups"], "With --json, give each match's capture groups"),
  text: { ...toggle(["--text", "-a", "--binary"], "Search binary files too"), alias: "binary" },
  input: { kind: "bytes", flags: [], help: "Text to search in place of the root" },
  context: contextLines(["--context", "-C"], "around"),
  before: { ...contextLines(["--before-context", "-B", "--before"], "before"), alias: "beforeContext" },
  after: { ...contextLines(["--after-context", "-A", "--after"], "after"), alias: "afterContext" },
  symbols: toggle(["--symbols"], "Name the definition around each match"),
  ...FILES_OPTIONS,
  ...READING,
  maxCount: count(["--max-count", "-m"], "Most rows from one file", 0),
  maxTotalBytes: bound("size", ["--max-total-bytes"], "Most bytes to read", 64 * GiB, 1024 * GiB),
} as const satisfies OptionTable;

export const SEARCH_OPTIONS = {
  ...PER_FILE_OPTIONS,
  max: bound("count", ["--max"], "Most matching lines", 200, 100_000),
} as const satisfies OptionTable;

export const INVENTORY_OPTIONS = {
  ...CALL,
  ...READING,
  contents: toggle(["--contents"], "Add each text file's contents"),
  lines: { kind: "range", flags: ["--lines"], value: "from-to", help: "Only these lines of the contents" },
  maxContentBytes: bound("size", ["--max-content-bytes"], "Most contents from one file", MiB, 16 * MiB),
  maxTotalBytes: bound("size", ["--max-total-bytes"], "Most contents in all", 8 * MiB, 64 * MiB),
  maxEntries: bound("count", ["--max-entries"], "Most entries from one folder", 500, 20_000),
  maxTotalEntries: bound("count", ["--max-total-entries"], "Most entries in all", 20_000, 200_000),
} as const satisfies OptionTable;

export const REPOSITORY_OPTIONS = {
  ...PLACE,
  freshness: { kind: "text", flags: [], choices: ["auto", "sweep"], help: "How changes are noticed" },
  maxMemoryBytes: bound("size", [], "Most memory for the index", 512 * MiB, 1024 * GiB),
} as const satisfies OptionTable;

export type OptionName =
  keyof typeof SEARCH_OPTIONS | keyof typeof INVENTORY_OPTIONS | keyof typeof REPOSITORY_OPTIONS;

export const tableForMode = (mode: unknown) =>
  mode === undefined || mode === "matches" ? SEARCH_OPTIONS : PER_FILE_OPTIONS;
