/** Recorded calls, and the rows that the tool which they were written for gives. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ripgrepPath } from "../tools/ripgrep.ts";

export type Call = { repo: string } & (
  | { kind: "Grep"; input: GrepInput }
  | { kind: "grep" | "rg"; argv: string[] }
  | { kind: "Glob" }
);

/** The input of Claude Code's Grep tool, as far as it selects rows. */
export interface GrepInput {
  pattern: string;
  path?: string;
  glob?: string;
  type?: string;
  output_mode?: string;
  multiline?: boolean;
  offset?: number;
  "-i"?: boolean;
}

/** `file:line`, or the file alone where an answer holds no lines. */
export interface Rows {
  keys: Set<string>;
  holdsLines: boolean;
  isCut: boolean;
}

export const readCalls = (file: string): Call[] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const tidy = (path: string) => path.replace(/^\.\//, "").replaceAll("//", "/");

export function argvOfGrepTool({ pattern, path, glob, type, multiline, ...input }: GrepInput): string[] {
  const globs = glob?.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
  return [
    ...(input["-i"] ? ["-i"] : []),
    ...(multiline ? ["-U", "--multiline-dotall"] : []),
    ...(type ? ["--type", type] : []),
    ...globs.flatMap((each) => ["--glob", each]),
    ...["-e", pattern, path ?? "."],
  ];
}

/** The rows of grep or ripgrep, with dot files and without `.git`. Undefined if it refuses the call. */
export function rowsMeant(tool: "grep" | "rg", argv: string[], cwd: string): Set<string> | undefined {
  const [program, ...flags] =
    tool === "rg"
      ? [ripgrepPath(), "--no-config", "--hidden", "-g", "!.git"]
      : ["grep", "-I", "--exclude-dir=.git"];
  const forLines = argv.flatMap((arg) =>
    /^-[a-zA-Z]+$/.test(arg) ? arg.replace(/[lc]/g, "").replace(/^-$/, "-n") : arg,
  );
  const { status, stdout } = spawnSync(program as string, [...flags, "-nH", "--null", ...forLines], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const rows = [...stdout.matchAll(/^(.+)\0(\d+):/gm)].map(([, file = "", line]) => `${tidy(file)}:${line}`);
  return status === 2 && rows.length === 0 ? undefined : new Set(rows);
}
