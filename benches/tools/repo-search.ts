import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Library from "../../src/index.ts";
import { type Command, nodeCommand, peakMemory, SCRATCH } from "../measure/process.ts";
import { matchingFlags, type Query, selectionFlags, wantsRows } from "./query.ts";

const MOST_ROWS = 100_000;

/** The path of a built file. */
export function built(name: string): string {
  return fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
}

export function library(): typeof Library {
  return createRequire(import.meta.url)(built("index.cjs"));
}

export type Repository = Library.Repository;

export interface Answer {
  matches?: { file: string; line: number }[];
  files?: string[];
  counts?: { file: string; count: number }[];
  incomplete: { bound: string; detail: string } | null;
  stats: { engine: string };
}

export function keysOf({ matches, counts, files }: Answer): string[] {
  return (
    matches?.map(({ file, line }) => `${file}:${line}`) ??
    counts?.map(({ file, count }) => `${file}:${count}`) ??
    files ??
    []
  );
}

function rowLimit(query: Query): number | undefined {
  return query.first ?? (wantsRows(query) ? MOST_ROWS : undefined);
}

/** Asks through the library: a scan of a root, or an open repository. */
export function ask(where: string | Repository, query: Query): Promise<Answer> {
  const { mode, pattern = "", first, ...rest } = query;
  const [api, place] = typeof where === "string" ? [library(), { root: where }] : [where, {}];
  const options = { ...rest, ...place, max: rowLimit(query) };
  return mode === "list" ? api.files(options) : api.search({ ...options, pattern, mode });
}

/** Calls `use` once the index is ready. */
export async function withRepository<T>(
  root: string,
  freshness: "auto" | "sweep",
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const repository = await library().openRepository({ root, freshness });
  try {
    await repository.ready();
    return await use(repository);
  } finally {
    await repository.close();
  }
}

/** No host is ever started for "scan". */
export type PrivateHost = "scan" | "index" | "servers";

/** Keeps the benchmark's host apart from the user's, and the user's deny rules out of the answers. */
export function privateEnv(host: PrivateHost): Record<string, string> {
  const folder = join(SCRATCH, host);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { HOME: folder, XDG_RUNTIME_DIR: folder, CLAUDE_CONFIG_DIR: folder };
}

/** The command line for `query`. With "index" it finds the benchmark's host; with "scan" it looks and finds none. */
export function cli(root: string, query: Query, engine: "scan" | "index", ...extra: string[]): Command {
  const max = rowLimit(query);
  const argv = [
    process.execPath,
    built("repo-search.cjs"),
    ...(query.pattern === undefined ? [] : [query.regex ? "--regex" : "-F"]),
    // No peer counts the rows past its last.
    ...(query.first ? ["--no-summary"] : []),
    ...(query.symbols ? ["--symbols"] : []),
    ...(max ? [`--max=${max}`] : []),
    ...selectionFlags(query),
    ...matchingFlags(query),
    ...(query.paths ?? []).map((path) => `--path=${path}`),
    ...extra,
  ];
  return { argv, cwd: root, env: privateEnv(engine), succeeds: [0, 3] };
}

/** The same through the native launcher, which fails here if it needs Node. */
export function launcher(root: string, query: Query, ...extra: string[]): Command {
  const { argv, env, ...rest } = cli(root, query, "index", ...extra);
  return {
    ...rest,
    argv: [built("bin/repo-search"), ...argv.slice(2)],
    env: { ...env, REPO_SEARCH_NODE: "/" },
  };
}

/** The most memory that a process needs for one scan, beyond that of an idle Node. */
export async function peakOfScan(root: string, pattern: string): Promise<number> {
  const script = `require(${JSON.stringify(built("index.cjs"))}).search(${JSON.stringify({ pattern })})`;
  const idle = await peakMemory(nodeCommand("setTimeout(() => {}, 50)", root));
  return (await peakMemory(nodeCommand(`${script}.then(() => setTimeout(() => {}, 20))`, root))) - idle;
}
