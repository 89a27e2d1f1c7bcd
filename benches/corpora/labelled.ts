/** Queries whose answers are known, from a data file, and the trees that they are about. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SCRATCH } from "../measure/process.ts";

/** One line of a data file. */
export interface Labelled {
  /** `owner/name`. */
  repo: string;
  commit: string;
  /** The folder that is searched, and that the paths start from. */
  root?: string;
  query: string;
  relevant: { path: string }[];
}

export const readLabelled = (file: string): Labelled[] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function groupBy<Row>(rows: Row[], keyOf: (row: Row) => string): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return [...groups.values()];
}

/** Unpacks each tree in turn from `clones/owner+name`, and calls `use` with the rows about it. */
export async function eachTree<Found>(
  rows: Labelled[],
  clones: string,
  use: (root: string, rows: Labelled[]) => Promise<Found[]>,
): Promise<Found[]> {
  const found: Found[] = [];
  for (const group of groupBy(rows, ({ repo, commit, root }) => `${repo} ${commit} ${root}`)) {
    const { repo, commit, root = "" } = group[0] as Labelled;
    const folder = mkdtempSync(join(SCRATCH, "tree-"));
    const clone = join(clones, repo.replace("/", "+"));
    const input = execFileSync("git", ["-C", clone, "archive", `${commit}:${root}`], { maxBuffer: 2 ** 31 });
    execFileSync("tar", ["-x", "-C", folder], { input });
    found.push(...(await use(folder, group)));
    rmSync(folder, { recursive: true });
  }
  return found;
}

/** A relevant file gains 1 at its first hit among the first ten, discounted by log2(rank + 1). */
export function ndcg({ relevant }: Labelled, files: string[]): number {
  const gain = (at: number) => (at >= 0 && at < 10 ? 1 / Math.log2(at + 2) : 0);
  const paths = [...new Set(relevant.map(({ path }) => path))];
  const total = (places: number[]) => places.reduce((sum, at) => sum + gain(at), 0);
  return total(paths.map((path) => files.indexOf(path))) / total([...paths.keys()]);
}

export const isAmongFirst = (count: number, { relevant }: Pick<Labelled, "relevant">, files: string[]) =>
  [...new Set(files)].slice(0, count).some((file) => relevant.some(({ path }) => path === file));
