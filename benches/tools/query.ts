/** A question that every tool can be asked. It has the library's option names; `list` is `files()`. */
export interface Query {
  pattern?: string | string[];
  mode?: "matches" | "files" | "count" | "list";
  paths?: string[];
  regex?: boolean;
  multiline?: boolean;
  ignoreCase?: boolean;
  smartCase?: boolean;
  word?: boolean;
  context?: number;
  maxCount?: number;
  globs?: string[];
  types?: string[];
  typesNot?: string[];
  maxDepth?: number;
  noHidden?: boolean;
  noIgnore?: boolean;
  symbols?: boolean;
  /** Asks for the first rows only. Without it, every tool returns all. */
  first?: number;
}

function valued(flag: string, values: string | number | string[] | undefined): string[] {
  return [values ?? []].flat().map((value) => `${flag}=${value}`);
}

function switches(flags: Record<string, boolean | undefined>): string[] {
  return Object.keys(flags).filter((flag) => flags[flag]);
}

/** The flags that choose files, which repo-search and ripgrep spell alike. */
export function selectionFlags(query: Query): string[] {
  return [
    ...valued("--glob", query.globs),
    ...valued("--type", query.types),
    ...valued("--type-not", query.typesNot),
    ...valued("--max-depth", query.maxDepth),
    ...switches({ "--no-hidden": query.noHidden, "--no-ignore": query.noIgnore }),
  ];
}

/** The flags that choose rows, which repo-search and ripgrep spell alike. */
export function matchingFlags(query: Query): string[] {
  return [
    ...switches({
      "--files": query.mode === "list",
      "--files-with-matches": query.mode === "files",
      "--count": query.mode === "count",
      "--multiline": query.multiline,
      "--ignore-case": query.ignoreCase,
      "--smart-case": query.smartCase,
      "--word-regexp": query.word,
    }),
    ...valued("--context", query.context),
    ...valued("--max-count", query.maxCount),
    ...[query.pattern ?? []].flat().flatMap((pattern) => ["-e", pattern]),
  ];
}

export function wantsRows(query: Query): boolean {
  return (query.mode ?? "matches") === "matches";
}
