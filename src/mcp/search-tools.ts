import { usageError } from "../errors.ts";
import { SYMBOL_LANGUAGES } from "../options/symbol-languages.ts";
import { SEARCH_OPTIONS, toggle } from "../options/table.ts";
import type { FilesOptions, SearchMode, SearchOptions } from "../options/types.ts";
import type { Page } from "../output/fit.ts";
import { FUZZY_OPTIONS } from "../ranking/options.ts";
import { searchAnswer } from "./answers.ts";
import { definitionsAnswer, usesAnswer } from "./definition-modes.ts";
import { definitionsFirst } from "./definitions-first.ts";
import type { Field } from "./fields.ts";
import { pageOf } from "./page.ts";
import { fuzzyAnswer, rankedAnswer, withRankedFallback } from "./ranked.ts";
import { COMMON_FIELDS, COMMON_OPTIONS, type Tool } from "./tool.ts";

const MODES = { content: "matches", files_with_matches: "files", count: "count" } satisfies Record<
  string,
  SearchMode
>;

const SELECTING: Record<string, Field> = {
  path: {
    option: "paths",
    single: true,
    description: "A file or folder to look in (default: the working folder)",
  },
  paths: { option: "paths", description: "Several files or folders" },
  glob: {
    option: "globs",
    single: true,
    description:
      'Only files that match, such as "*.{ts,tsx}" or "src/** !*_test.go". Spaces separate globs; ! excludes; one with a slash starts at the working folder or the path',
  },
  include: { option: "globs", unlisted: true },
  type: {
    option: "types",
    single: true,
    description: "Only files of this ripgrep type, such as js, py, rust, go or c",
  },
  no_ignore: { option: "noIgnore", description: "Include files that git ignores, and node_modules" },
  max_depth: { option: "maxDepth" },
  ...COMMON_FIELDS,
};

/** As in Grep, spaces and commas outside braces separate globs. A name may hold them too, so the whole stays one. */
const splitGlobs = (globs: readonly string[] = []) =>
  globs.flatMap((glob) => {
    const pieces = glob.match(/(?:\{[^{}]*\}|\\.|[^\s,])+/g) ?? [];
    return pieces.length > 1 && !glob.includes("!") ? [glob, ...pieces] : pieces;
  });

/** One row more than the page holds shows whether there are more. The page is then fitted as text. */
const fetching = ({ rows, offset }: Page) => ({ max: rows + 1, offset, maxOutputBytes: 1024 * 1024 });

export const searchTool: Tool<
  Omit<SearchOptions, "mode"> & {
    mode?: keyof typeof MODES | "definitions" | "uses" | "ranked";
    lineNumbers?: boolean;
  }
> = {
  description:
    "Search the contents of the project's files, from an index that sees every finished write. " +
    "The pattern is a ripgrep regex or plain text: pasted code needs no escaping. " +
    "Rows are grouped by file as `line: text`. " +
    `In ${SYMBOL_LANGUAGES}, the first row in each definition ends in [kind name first-last], ` +
    "which inventory can read as path:first-last. A search for a name, or for a head such as `func Open`, gives its definition whole, so it needs no -A. " +
    "Searches what git would list, dot files included. " +
    "An answer is complete unless it says INCOMPLETE.",
  table: {
    ...SEARCH_OPTIONS,
    ...COMMON_OPTIONS,
    mode: { ...SEARCH_OPTIONS.mode, choices: [...Object.keys(MODES), "definitions", "uses", "ranked"] },
    lineNumbers: toggle([], "Changes nothing: rows always have them"),
  },
  fields: {
    pattern: {
      option: "pattern",
      required: true,
      description: "A regex, or text to find as it is",
    },
    query: { option: "pattern", unlisted: true },
    regex: {
      option: "regex",
      description: "Fixes how the pattern is read: true as a regex, false as plain text",
    },
    output_mode: {
      option: "mode",
      description:
        "content (default): matching lines; files_with_matches: paths; count: lines for each file, and a total; definitions: those of a name such as Store.open, whole; uses: all lines with a name, by role, to plan a change; ranked: the code that best fits a question or a whole bug report, when you know no name to search for",
    },
    "-i": { option: "ignoreCase" },
    case_insensitive: { option: "ignoreCase", unlisted: true },
    "-w": { option: "word" },
    "-v": { option: "invert", unlisted: true },
    "-x": { option: "wholeLine", unlisted: true },
    "-o": { option: "onlyMatching", unlisted: true },
    syntax: { option: "syntax", unlisted: true },
    "-A": { option: "after" },
    "-B": { option: "before" },
    "-C": { option: "context" },
    "-n": { option: "lineNumbers", unlisted: true },
    multiline: {
      option: "multiline",
      description: "Let a regex span lines. Unless regex is set, . then matches a line break too",
    },
    symbols: {
      option: "symbols",
      description: "Name the definition around each match, and give those of a name first (default true)",
    },
    encoding: { option: "encoding" },
    ...SELECTING,
  },
  async run(queries, { mode = "content", lineNumbers: _, symbols = true, globs, ...options }) {
    if (options.pattern === undefined) throw usageError("pattern is needed: the text to find");
    const selected = { ...options, globs: splitGlobs(globs) };
    if (mode === "ranked") return rankedAnswer(queries, selected);
    const page = pageOf(options);
    const rows = mode === "count" ? { max: undefined, offset: 0, maxOutputBytes: undefined } : fetching(page);
    if (mode === "definitions") return definitionsAnswer({ ...selected, ...rows }, page, queries);
    if (mode === "uses") return usesAnswer({ ...selected, ...rows }, page, queries);
    const result = await queries.search({
      ...selected,
      pattern: options.pattern,
      // Grep's `multiline` is ripgrep's with --multiline-dotall.
      ...(options.regex === undefined && { syntax: options.syntax ?? "auto", dotAll: true }),
      summary: true,
      ...rows,
      mode: MODES[mode],
      symbols,
    });
    const lead = await definitionsFirst(result, { ...selected, symbols }, page, queries);
    const answer = searchAnswer(result, page, lead);
    return lead.text ? answer : withRankedFallback(answer, result, queries, selected);
  },
};

export const filesTool: Tool<FilesOptions & { fuzzy?: string }> = {
  description:
    "List the project's files in path order, by glob, type or folder. A glob with no slash, such as *config*, " +
    "matches a file's name at any depth, never a folder's: **/*config*/** gives the files in such folders. " +
    "Lists what git would list, dot files included; inventory lists folders. " +
    "An answer is complete unless it says INCOMPLETE.",
  table: { ...FUZZY_OPTIONS, ...COMMON_OPTIONS },
  // `pattern` is what Claude Code's Glob tool calls it.
  fields: {
    fuzzy: {
      option: "fuzzy",
      description:
        "A half-remembered file name, perhaps with a folder as a second word. Gives the nearest, best first",
    },
    ...SELECTING,
    pattern: { option: "globs", unlisted: true },
    query: { option: "globs", unlisted: true },
  },
  async run(queries, { globs, fuzzy, ...options }) {
    if (fuzzy !== undefined) return fuzzyAnswer(queries, { ...options, fuzzy, globs: splitGlobs(globs) });
    const page = pageOf(options);
    return searchAnswer(
      await queries.files({ ...options, ...fetching(page), summary: true, globs: splitGlobs(globs) }),
      page,
    );
  },
};
