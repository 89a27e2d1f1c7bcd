/** The index passes over names and blocks that a scan reads, and must still give the scan's answer. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { FRESHNESS, openReady, SETTLE_MS } from "../index/helpers.ts";
import { library, type Tree, writeTree } from "../support/index.ts";
import { sampleRepo } from "./sample.ts";

const WORDS = "alloc buffer cache device event flush group handle inode journal key lock mount node".split(
  " ",
);
const word = (seed: number) => WORDS[(Math.imul(seed + 1, 0x9e3779b1) >>> 12) % WORDS.length];

/** More files than are ever read whole, some of several blocks. */
function filler(): Tree {
  const tree: Tree = {
    "blob.bin": Buffer.of(0, 1),
    "empty.c": "",
    "one-line.js": "cache(lock),".repeat(9000),
  };
  for (let at = 0; at < 8200; at++) {
    const line = (row: number) =>
      `int ${word(at * 7 + row)}_${word(at * 3 + row)}(void) { ${word(at + row)}(); }\n`;
    const lines = Array.from({ length: at % 200 === 0 ? 900 : 2 }, (_, row) => line(row));
    tree[`${word(at % 41)}/${word(at % 13)}s/${word(at)}_${at}.c`] = lines.join("");
  }
  return tree;
}

const QUERIES = [
  "flush the journal lock",
  "how are failing requests retried",
  "SessionStore",
  "登录",
  "db",
  "A crash\n at net/codec.py:5",
];
const NAMES = ["cache_12", "jornal locks", "netcodec", "blob", "empty", "sessionstore"];

const trees = { small: sampleRepo(), large: sampleRepo(filler()) };

it.each(FRESHNESS.flatMap((freshness) => Object.entries(trees).map((tree) => [freshness, ...tree] as const)))(
  "with %s, a %s tree gives a scan's answers, also straight after changes",
  async (freshness, _, root) => {
    await sleep(SETTLE_MS);
    const repository = await openReady(root, { freshness });
    async function compare(queries: string[], names: string[], globs?: string[]) {
      const calls = [
        ...queries.map(
          (query) =>
            [() => repository.rank({ query, globs }), () => library.rank({ root, query, globs })] as const,
        ),
        ...names.map(
          (fuzzy) =>
            [() => repository.files({ fuzzy, globs }), () => library.files({ root, fuzzy, globs })] as const,
        ),
      ];
      for (const [warm, cold] of calls) {
        const [{ stats, ...indexed }, { stats: _, ...scanned }] = [await warm(), await cold()];
        expect(stats.engine).toBe("index");
        expect(indexed).toEqual(scanned);
      }
    }
    await compare(QUERIES, NAMES);
    await compare(["cache lock"], ["cache"], ["!*.py"]);

    writeTree(root, { "src/new/zeppelin.c": "int moor_zeppelin(void) {}\n" });
    expect((await repository.rank({ query: "moor a zeppelin" })).hits[0]?.file).toBe("src/new/zeppelin.c");
    await compare(["moor a zeppelin"], ["zepelin"]);
    rmSync(join(root, "src/new"), { recursive: true });
    expect((await repository.files({ fuzzy: "zeppelin" })).files).toEqual([]);
  },
);

it("finds the one answer in a tree that is too large to read whole", async () => {
  const { hits } = await library.rank({
    root: trees.large,
    query: "evict a message when the mailbox overflows",
  });
  expect(hits[0]?.file).toBe("src/queue.zig");
});
