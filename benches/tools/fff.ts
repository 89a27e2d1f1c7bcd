import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { FileFinder, type Result } from "@ff-labs/fff-node";
import { timeCall } from "../measure/race.ts";
import { type Query, selectionFlags, wantsRows } from "./query.ts";

const ALL = 1_000_000;

function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`fff: ${result.error}`);
  return result.value;
}

/** Calls `use` once fff's content index and its watcher are ready. */
export async function withFff<T>(root: string, use: (finder: FileFinder) => Promise<T>): Promise<T> {
  const finder = unwrap(FileFinder.create({ basePath: root }));
  try {
    unwrap(await finder.waitForIndexReady(600_000));
    while (!unwrap(finder.getScanProgress()).isWatcherReady) await sleep(5);
    return await use(finder);
  } finally {
    finder.destroy();
  }
}

export function fffCanAnswer(query: Query): boolean {
  const { word, multiline, ignoreCase, paths, symbols } = query;
  return (
    wantsRows(query) &&
    selectionFlags(query).length === 0 &&
    !(word || multiline || ignoreCase || paths || symbols)
  );
}

/** How many rows it returns. */
export function askFff(finder: FileFinder, query: Query): number {
  const options = {
    smartCase: query.smartCase ?? false,
    pageSize: query.first ?? ALL,
    maxMatchesPerFile: query.maxCount ?? ALL,
    maxFileSize: 2 ** 30,
    beforeContext: query.context ?? 0,
    afterContext: query.context ?? 0,
  };
  const result = Array.isArray(query.pattern)
    ? finder.multiGrep({ ...options, patterns: query.pattern })
    : finder.grep(query.pattern ?? "", { ...options, mode: query.regex ? "regex" : "plain" });
  return unwrap(result).items.length;
}

export const findWithFff = (finder: FileFinder, name: string, pageSize: number) =>
  unwrap(finder.fileSearch(name, { pageSize })).items.map(({ relativePath }) => relativePath);

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** Its results take long to finalize. That is done here, off the clock, or the next tool would pay for it. */
export async function timeFff(finder: FileFinder, query: Query): Promise<number> {
  const ms = await timeCall(() => askFff(finder, query));
  collectGarbage();
  await sleep(30);
  return ms;
}
