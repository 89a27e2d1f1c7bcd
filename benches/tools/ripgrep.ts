import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import { CACHE } from "../cache.ts";
import { type Command, runCommand, SCRATCH } from "../measure/process.ts";
import { matchingFlags, type Query, selectionFlags, wantsRows } from "./query.ts";

let located: string | undefined;

/** `$RIPGREP`, else 15.2 from conda-forge, else the dev dependency. */
export function ripgrepPath(): string {
  located ??= process.env.RIPGREP || fromCondaForge() || rgPath;
  return located;
}

function fromCondaForge(): string | undefined {
  const prefix = join(CACHE, "ripgrep");
  const program = join(prefix, "bin/rg");
  if (!existsSync(program)) {
    spawnSync("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", "ripgrep=15.2"]);
  }
  return existsSync(program) ? program : undefined;
}

/** What repo-search leaves out without being told. */
const PRUNED = join(SCRATCH, "pruned");
const VERSION_CONTROL = [".git", ".hg", ".svn", ".jj"];
const CACHES =
  "node_modules __pycache__ .venv .tox .mypy_cache .pytest_cache .ruff_cache .gradle .turbo .next";
writeFileSync(PRUNED, [...VERSION_CONTROL, ...CACHES.split(" ")].join("\n"));

function command(root: string, query: Query, args: string[]): Command {
  const pruning = query.noIgnore
    ? VERSION_CONTROL.map((name) => `--glob=!${name}`)
    : [`--ignore-file=${PRUNED}`];
  const fileSet = ["--no-config", "--hidden", "--no-require-git", ...selectionFlags(query), ...pruning];
  return { argv: [ripgrepPath(), ...fileSet, ...args], cwd: root, succeeds: [0, 1] };
}

function listed(root: string, query: Query): string[] {
  return runCommand(command(root, query, ["--files", "--null"]))
    .output.split("\0")
    .slice(0, -1);
}

const trackedButIgnoredByFilter = new Map<string, string[]>();

/** Tracked files that an ignore rule matches. Git lists them, and ripgrep searches them only by name. */
function trackedButIgnored(root: string, query: Query): string[] {
  const key = JSON.stringify([root, selectionFlags(query)]);
  let files = trackedButIgnoredByFilter.get(key);
  if (!files) {
    const git = spawnSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
    const missing = new Set(git.stdout.split("\0"));
    for (const file of listed(root, query)) missing.delete(file);
    files = listed(root, { ...query, noIgnore: true }).filter((file) => missing.has(file));
    trackedButIgnoredByFilter.set(key, files);
  }
  return files;
}

/** Ripgrep's way to ask `query`, of the same files. */
export function ripgrep(root: string, query: Query, ...extra: string[]): Command {
  const args = [
    ...(query.regex ? [] : ["--fixed-strings"]),
    ...(wantsRows(query) ? ["--line-number", "--with-filename", "--max-columns=512"] : []),
    ...matchingFlags(query),
    ...extra,
    "--",
    ...(query.paths ?? [".", ...trackedButIgnored(root, query)]),
  ];
  return { ...command(root, query, args), head: query.first && query.first * (1 + 2 * (query.context ?? 0)) };
}

/** The whole answer as keys (`file`, `file:count` or `file:line`), and ripgrep's own time for it. */
export function ripgrepAnswer(root: string, query: Query): { keys: string[]; ms: number } {
  // Only --vimgrep tells the first line of a multi-line match from the others.
  const format = query.multiline ? ["--null", "--vimgrep"] : ["--null"];
  const { ms, output } = runCommand({ ...ripgrep(root, query, ...format), head: undefined });
  const keys =
    query.mode === "list" || query.mode === "files"
      ? output.split("\0").slice(0, -1)
      : Array.from(output.matchAll(/^([^\0\n]*)\0(\d+)(?::|$)/gm), ([, file, number]) => `${file}:${number}`);
  return { keys: [...new Set(keys.map((key) => key.replace(/^\.\//, "")))], ms };
}

export function ripgrepFiles(root: string): string[] {
  return ripgrepAnswer(root, { mode: "list" }).keys;
}

export function ripgrepCount(root: string, pattern: string): number {
  const counts = ripgrepAnswer(root, { pattern, mode: "count" }).keys;
  return counts.reduce((sum, key) => sum + Number(key.slice(key.lastIndexOf(":") + 1)), 0);
}
