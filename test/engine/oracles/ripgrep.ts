import { spawnSync } from "node:child_process";
import { sep } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import { matchingFlags, type Query, selectionFlags } from "../../../benches/tools/query.ts";

export interface Row {
  file: string;
  line: number;
  column: number;
  /** The text of each match that starts on the line. */
  matched: string[];
}

interface Found {
  path: { text: string };
  lines: { text: string };
  line_number: number;
  submatches: { start: number; match: { text: string } }[];
}

function run(root: string, query: Query, ...args: string[]): string {
  const flags = ["--no-config", "--hidden", "--sort=path", "--path-separator=/", ...selectionFlags(query)];
  const { status, stdout, stderr } = spawnSync(rgPath, [...flags, ...matchingFlags(query), ...args], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 29,
    stdio: ["ignore", "pipe", "pipe"],
  });
  // Status 2 also stands for filters that selected no file.
  if (status === null || (status > 1 && !stderr.includes("No files were searched"))) throw new Error(stderr);
  return stdout;
}

export const ripgrepFiles = (root: string, query: Query) =>
  run(root, { ...query, mode: "list" }, "--null")
    .split("\0")
    .slice(0, -1);

export const ripgrepLines = (root: string, query: Query) =>
  run(root, query, "--line-number", "--with-filename").match(/^[^:]+:\d+/gm) ?? [];

/** Ripgrep reports a block of adjacent multi-line matches at once. This gives a row for each line that starts one. */
function rowsOf({ path, lines, line_number, submatches }: Found): Row[] {
  const bytes = Buffer.from(lines.text);
  // Its JSON ignores --path-separator.
  const file = path.text.replaceAll(sep, "/");
  const rows = new Map<number, Row>();
  let [line, lineStart, lineEnd] = [line_number, 0, bytes.indexOf("\n")];
  for (const { start, match } of submatches) {
    while (lineEnd >= 0 && lineEnd < start) {
      [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, bytes.indexOf("\n", lineEnd + 1)];
    }
    const row = rows.get(line) ?? { file, line, column: start - lineStart + 1, matched: [] };
    row.matched.push(match.text);
    rows.set(line, row);
  }
  return [...rows.values()];
}

export function ripgrepRows(root: string, query: Query): Row[] {
  const spansLines = [query.pattern ?? []].flat().some((pattern) => pattern.includes("\n"));
  const syntax = query.regex ? [] : ["--fixed-strings", ...(spansLines ? ["--multiline"] : [])];
  return run(root, query, "--json", ...syntax)
    .split("\n")
    .filter((event) => event.startsWith('{"type":"match"'))
    .flatMap((event) => rowsOf(JSON.parse(event).data));
}
