import { posix, sep } from "node:path";

export interface Rule {
  /** In the syntax of `Place.deny`, and absolute. A leading `!` makes an exception. */
  glob: string;
  /** The file that holds the rule. */
  source: string;
  /** The user wants to be asked about such a path, which only the agent host can do. */
  asks?: boolean;
}

/** The last rule that matches a path decides, and an exception lifts only the rules of its own group. */
export type RuleGroup = Rule[];

/** The glob for `pattern` below a folder whose name is taken literally. */
export function under(folder: string, pattern = ""): string {
  const literal = withSlashes(folder.replaceAll(sep, "/")).replace(/[\\*?[\]{}]| $/g, "\\$&");
  return `/${posix.join(literal, pattern)}`;
}

/** On Windows `C:\x` is matched as `/c/x`. In a pattern, a backslash before a bracket is an escape. */
export function withSlashes(pattern: string): string {
  if (sep === "/") return pattern;
  return pattern
    .replace(/\\(?![[\]()])/g, "/")
    .replace(/^([a-z]):/i, (_, drive: string) => `//${drive.toLowerCase()}`);
}
