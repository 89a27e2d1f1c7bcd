import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "../measure/process.ts";
import type { Query } from "./query.ts";
import { type Answer, cli, keysOf } from "./repo-search.ts";
import { ripgrepAnswer } from "./ripgrep.ts";

/** Bytes that sort as rows do: depth first, a folder's entries by their names, then by line. */
function pathOrder(key: string): Buffer {
  const padded = key.replace(/:(\d+)$/, (_, line: string) => `/${line.padStart(10, "0")}`);
  return Buffer.from(padded.replaceAll("/", "\0"));
}

/**
 * Throws unless the answer is ripgrep's, and gives ripgrep's time for all its rows. Files with a NUL may
 * differ, as the tools define binary differently.
 */
export function checkAgainstRipgrep(root: string, query: Query, answer: Answer): number {
  const expected = query.first === undefined ? [] : ["max-results"];
  if (query.maxCount !== undefined) expected.push("max-count");
  if (answer.incomplete && !expected.includes(answer.incomplete.bound)) {
    throw new Error(`the answer is incomplete: ${answer.incomplete.detail}`);
  }
  const ours = new Set(keysOf(answer));
  const { keys, ms } = ripgrepAnswer(root, query);
  const theirs = new Set(keys);
  const counts = (key: string) =>
    query.mode === "list" || !readFileSync(join(root, key.replace(/:\d+$/, ""))).includes(0);
  const extra = [...ours].find((key) => !theirs.has(key) && counts(key));
  if (extra) throw new Error(`answers differ: only repo-search has ${extra}`);
  // A capped answer must hold every row that comes before its last.
  const last = ours.size === query.first && pathOrder([...ours].at(-1) ?? "");
  const isDue = (key: string) => !last || pathOrder(key).compare(last) < 0;
  const missing = keys.find((key) => !ours.has(key) && isDue(key) && counts(key));
  if (missing) throw new Error(`answers differ: only ripgrep has ${missing}`);
  return ms;
}

/** The same check of the command line, and that `engine` is what answers it. */
export function checkCli(root: string, query: Query, engine: "scan" | "index"): void {
  const answer: Answer = JSON.parse(runCommand(cli(root, query, engine, "--json")).output);
  if (answer.stats.engine !== engine) throw new Error(`the CLI did not answer from the ${engine}`);
  checkAgainstRipgrep(root, query, answer);
}
