import { spawnSync } from "node:child_process";
import type { Command } from "../measure/process.ts";
import { matchingFlags, type Query } from "./query.ts";

const installed = spawnSync("ugrep", ["--version"]).status === 0;

/** Ugrep's way to ask `query`, if it is installed and has one. Its reading of ignore rules is its own. */
export function ugrep(root: string, query: Query): Command | undefined {
  if (!installed || query.mode === "list" || query.types || query.typesNot) return undefined;
  const argv = [
    "ugrep",
    "--recursive",
    "--line-number",
    "--ignore-binary",
    "--exclude-dir=.git",
    ...(query.noHidden ? [] : ["--hidden"]),
    ...(query.noIgnore ? [] : ["--ignore-files"]),
    ...(query.regex ? [] : ["--fixed-strings"]),
    ...(query.maxDepth ? [`--depth=${query.maxDepth}`] : []),
    ...(query.globs ?? []).map((glob) => `--glob=${glob}`),
    ...matchingFlags({ ...query, multiline: false }),
    ...(query.paths ?? ["."]),
  ];
  return { argv, cwd: root, head: query.first, succeeds: [0, 1] };
}
