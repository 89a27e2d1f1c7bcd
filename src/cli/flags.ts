/** The flags that only a command line has, beside those of the option tables. */
import {
  INVENTORY_OPTIONS,
  type Option,
  type OptionTable,
  SEARCH_OPTIONS,
  toggle,
} from "../options/table.ts";
import { FUZZY_OPTIONS } from "../ranking/options.ts";

/** What to do in place of showing matching lines. */
export const ACTIONS = {
  filesWithMatches: toggle(["--files-with-matches", "-l", "--name-only"], "List the files that match"),
  count: toggle(["--count", "-c"], "Count the matching lines of each file"),
  countMatches: toggle(["--count-matches"], "Count the matches in each file"),
  filesWithoutMatch: toggle(["--files-without-match"], "List the files that do not match"),
  def: toggle(["--def"], "Show the definitions of a name"),
  uses: toggle(["--uses"], "Show the uses of a name, by role"),
  outline: toggle(["--outline"], "List the definitions of files"),
  rank: toggle(["--rank"], "Rank code by a question or a bug report"),
  files: toggle(["--files"], "List the files that would be searched"),
  inventory: toggle(["--inventory"], "Describe paths, as ls, stat, wc -l and cat would"),
  typeList: toggle(["--type-list"], "List the file types"),
  version: toggle(["--version", "-V"], "Show the version"),
  help: toggle(["--help"], "Show this help (so does -h alone)"),
} as const satisfies OptionTable;

export const DISPLAY = {
  json: toggle(["--json"], "Answer with one JSON object"),
  vimgrep: toggle(["--vimgrep"], "Show rows as file:line:column:text"),
  null: toggle(["--null", "-0", "-Z"], "End each path with NUL"),
  stats: toggle(["--stats"], "Show what was read and how long it took"),
  color: {
    kind: "text",
    flags: ["--color", "--colour"],
    value: "when",
    choices: ["auto", "always", "never"],
    help: "auto, always or never",
  },
  heading: toggle(["--heading"], "Group rows by file (or --no-heading)"),
  noFilename: toggle(["--no-filename", "-h"], "Show the text alone; -n adds line numbers"),
  lineNumber: toggle(["--line-number", "-n"], "Show line numbers (the default; -N for none)"),
  quiet: toggle(["--quiet", "-q", "--silent"], "Show nothing, and exit as with --exit-code"),
  exitCode: toggle(["--exit-code"], "Exit as grep does: 0 found, 1 not, 2 error"),
  debug: toggle(["--debug"], "Say which engine ran, and why paths are left out"),
  noIndex: toggle(["--no-index"], "Scan, even if the index host is up"),
} as const satisfies OptionTable;

export interface Display extends Partial<Record<Exclude<keyof typeof DISPLAY, "color">, boolean>> {
  /** `-` is among the paths. */
  stdin?: boolean;
  /** Another program is likely to read the rows. */
  rowsAlone?: boolean;
  color?: (typeof DISPLAY.color.choices)[number];
}

/** Flags from ripgrep and grep that undo or respell another flag, and the setting that each stands for. */
export const SETTINGS: Record<string, Record<string, boolean | string>> = {
  "-F": { syntax: "literal" },
  "--fixed-strings": { syntax: "literal" },
  "-G": { syntax: "basic" },
  "--basic-regexp": { syntax: "basic" },
  "--pcre2": { syntax: "regex" },
  "--perl-regexp": { syntax: "regex" },
  "--no-fixed-strings": { syntax: "regex" },
  "--column": { vimgrep: true },
  "--no-summary": { summary: false },
  "--no-text": { text: false },
  "--no-trim": { trim: false },
  "--unrestricted": { noIgnore: true },
  "-s": { ignoreCase: false, smartCase: false },
  "--case-sensitive": { ignoreCase: false, smartCase: false },
  "--hidden": { noHidden: false },
  "-.": { noHidden: false },
  "--no-heading": { heading: false },
  "-H": { noFilename: false },
  "--with-filename": { noFilename: false },
  "-N": { lineNumber: false },
  "--no-line-number": { lineNumber: false },
  "--no-ignore-case": { ignoreCase: false },
  "--no-multiline": { multiline: false },
  "--ignore": { noIgnore: false },
  "-p": { color: "always", heading: true },
  "--pretty": { color: "always", heading: true },
  "--no-color": { color: "never" },
};

/** Flags from ripgrep and grep that ask for what happens anyway, or that cannot change the answer. */
export const HABITS = [
  ...["-r", "-R", "--recursive", "-I", "--untracked", "--sort-files", "--no-follow", "--crlf", "--unicode"],
  ...["--no-config", "--no-messages", "--no-ignore-messages", "--no-require-git", "--no-search-zip"],
  ...["--mmap", "--no-mmap", "--line-buffered", "--block-buffered", "--max-columns-preview", "--no-pcre2"],
  ...["--auto-hybrid-regex", "--no-pre", "--no-column", "--no-stats", "--no-json"],
];

/** The same, for those that take a value. */
export const TUNING = [
  ...["-j", "--threads", "--dfa-size-limit", "--regex-size-limit", "--engine", "--colors"],
];

/** Flags from ripgrep and grep that take a value, as the globs that they stand for. None for a value that is refused. */
export const TRANSLATED: Record<string, (value: string) => string[] | undefined> = {
  "--exclude": (glob) => [`!${glob}`],
  "--exclude-dir": (glob) => [`!${glob.replace(/\/$/, "")}/`],
  "--binary-files": (rule) => (rule === "without-match" || rule === "binary" ? [] : undefined),
  "--directories": (rule) => (rule === "recurse" ? [] : undefined),
  "--sort": (order) => (order === "path" || order === "none" ? [] : undefined),
};

export const ALL_TABLES: OptionTable[] = [
  { fuzzy: FUZZY_OPTIONS.fuzzy },
  SEARCH_OPTIONS,
  INVENTORY_OPTIONS,
  ACTIONS,
  DISPLAY,
];

/** Each flag of a table, with its option's name. */
export function byFlag(...tables: OptionTable[]): Map<string, [name: string, option: Option]> {
  const flags = new Map<string, [string, Option]>();
  for (const table of tables) {
    for (const entry of Object.entries(table)) for (const flag of entry[1].flags) flags.set(flag, entry);
  }
  return flags;
}
