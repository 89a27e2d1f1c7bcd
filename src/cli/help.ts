import { SYMBOL_LANGUAGES } from "../options/symbol-languages.ts";
import { INVENTORY_OPTIONS, type Option, SEARCH_OPTIONS } from "../options/table.ts";
import { formatAmount } from "../quantities.ts";
import { FUZZY_OPTIONS } from "../ranking/options.ts";
import { ACTIONS, DISPLAY } from "./flags.ts";

const USAGE = `Search a repository's files: read-only, bounded, and never silently partial.

Usage:
  repo-search <pattern> [path...]
  repo-search (--pattern <text>)... | --pattern-file <file> [path...]
  repo-search (--def | --uses) <name> [path...]
  repo-search --outline <path>...
  repo-search --rank <text> [path...]
  repo-search --files [--fuzzy <name>] [path...]
  repo-search --inventory [--contents] <path>...

Examples:
  repo-search '=>' src                    Text: nothing needs escaping
  repo-search 'fn \\w+_test' -C 2          A regex, with context
  git log | repo-search fix -             Standard input
  repo-search -w open -t ts --symbols     With the definition around each row
  repo-search --def Store.open            A definition, whole
  repo-search --files -g '*.md'           Files by name
  repo-search --inventory src/a.ts:10-40  Lines of a file
`;

const CLOSING = `Sizes take K, M, G or T. Exit codes: 0 complete (with or without matches),
1 failure or refusal, 2 bad usage, 3 answered but incomplete. With -q or
--exit-code: 0 found, 1 not found, 2 error, 3 not found and incomplete.
Definitions are read in ${SYMBOL_LANGUAGES.replace(" Ruby", "\nRuby")}.
The index, the MCP server and agent set-up are in repo-search-ctl.
`;

const HELP_COLUMN = 30;

const pick = <Table>(table: Table, ...names: (keyof Table)[]) => names.map((name) => table[name] as Option);

function describe({ flags, value, help, kind, default: initial }: Option): string {
  const short = flags.find((flag) => flag.length === 2);
  const spelling = `${short ? `${short}, ` : ""}${flags[0]}${value ? ` <${value}>` : ""}`;
  return `${`  ${spelling} `.padEnd(HELP_COLUMN)}${help}${initial === undefined ? "" : ` (${formatAmount(kind, initial)})`}\n`;
}

export function help(): string {
  const search = SEARCH_OPTIONS;
  const sections = {
    Patterns: pick(
      search,
      "pattern",
      "patternsFile",
      "patternFile",
      "regex",
      "syntax",
      "multiline",
      "dotAll",
      "ignoreCase",
      "smartCase",
      "word",
      "wholeLine",
      "invert",
      "encoding",
    ),
    "Files (git's set, dot files included)": [
      ...pick(search, "paths", "pathsFile", "globs", "iglobs", "types", "typesNot"),
      ...pick(search, "noIgnore", "noHidden", "text", "maxDepth"),
    ],
    Output: [
      ...pick(
        search,
        "context",
        "before",
        "after",
        "onlyMatching",
        "maxColumns",
        "trim",
        "groups",
        "summary",
      ),
      search.symbols,
      ...Object.values(DISPLAY),
    ],
    Instead: [...Object.values(ACTIONS), FUZZY_OPTIONS.fuzzy],
    "Bounds (defaults in brackets)": [
      ...pick(search, "max", "offset", "maxCount", "timeoutMs"),
      ...pick(search, "maxBytes", "maxTotalBytes", "walkBudget", "maxOutputBytes"),
    ],
    "With --inventory": [
      ...pick(INVENTORY_OPTIONS, "contents", "lines", "maxContentBytes"),
      ...pick(INVENTORY_OPTIONS, "maxTotalBytes", "maxEntries", "maxTotalEntries"),
    ],
  };
  const body = Object.entries(sections).map(
    ([title, options]) => `${title}:\n${options.map(describe).join("")}`,
  );
  return [USAGE, ...body, CLOSING].join("\n");
}
