/** Finished writes that a folder's events or a file's stamp do not show. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { hits, numbered } from "../engine/helpers.ts";
import { keepRunning } from "../faults/child.ts";
import { makeRepo, makeTree, writeTree } from "../support/index.ts";
import { expectScansAnswer, FRESHNESS, hasFileEvents, indexedHits, openReady, SETTLE_MS } from "./helpers.ts";

const many = numbered(3000, (n) => `many/f${n}`);

test.each([
  ["an ignored folder", (root: string) => join(root, "node_modules/lib/index.js"), false],
  ["another tree", () => join(makeTree(), "index.js"), false],
  ["a place from which it is gone again", () => join(makeTree(), "index.js"), true],
])("a write through a new hard link in %s is seen by the next query", async (_, placeIn, isRemoved) => {
  const root = makeRepo({ ...hits(...many), "lib/index.js": "before\n", "node_modules/lib/": "" });
  await sleep(SETTLE_MS);
  const repository = await openReady(root);
  const link = placeIn(root);
  fs.linkSync(join(root, "lib/index.js"), link);
  for (const word of ["first_write", "second_write"]) {
    fs.appendFileSync(link, `${word}\n`);
    if (isRemoved && word === "second_write") fs.rmSync(link);
    expect(await indexedHits(repository, word)).toEqual(["lib/index.js"]);
    // The index catches up meanwhile.
    await sleep(500);
  }
});

test.runIf(hasFileEvents).each([5000, 20_000])(
  "a second write through a mapping is seen once it is closed, after %i other changes",
  async (others) => {
    const root = makeRepo({ mapped: "untouched \n", "noise/": "" });
    const repository = await openReady(root);
    const script = `
import mmap, sys
with open("mapped", "r+b") as file, mmap.mmap(file.fileno(), 0) as mapping:
    mapping[:10] = b"first_word"
    print(flush=True); sys.stdin.readline()
    for number in range(${others}): open(f"noise/{number}", "w").close()
    mapping[:10] = b"other_word"`;
    const writer = spawn("python3", ["-c", script], { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
    await once(writer.stdout, "data");
    await sleep(SETTLE_MS);
    fs.utimesSync(join(root, "mapped"), 1, 1);
    await sleep(600);
    expect(await indexedHits(repository, "first_word")).toEqual(["mapped"]);
    writer.stdin.end("\n");
    await once(writer, "exit");
    expect(await indexedHits(repository, "other_word")).toEqual(["mapped"]);
  },
);

// The long pause lets the index record each version. The short one makes writes meet reads, which only Linux can order.
const PAUSES_MS = hasFileEvents ? [260, 12] : [260];

test.each(FRESHNESS.flatMap((freshness) => PAUSES_MS.map((pauseMs) => ({ freshness, pauseMs }))))(
  "with $freshness, a file rewritten in place every $pauseMs ms never gives another version's line",
  async ({ freshness, pauseMs }) => {
    const filler = "nothing to see\n".repeat(1000);
    const versions = [`${filler}${filler}hit one\n`, `${filler.replaceAll("\n", " ")}${filler}hit two\n`];
    const root = makeRepo({ a: versions[0] as string });
    const repository = await openReady(root, { freshness });
    await keepRunning({ root, versions, pauseMs }, ({ require }, { root, versions, pauseMs }) => {
      for (const text of versions) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
        require("node:fs").writeFileSync(`${root}/a`, text, { flag: "r+" });
      }
    });
    const rows = new Set<string>();
    for (const end = Date.now() + 1500; Date.now() < end; ) {
      const answers = await Promise.all([1, 2, 3].map(() => repository.search({ pattern: "hit " })));
      for (const { line, text } of answers.flatMap(({ matches }) => matches)) rows.add(`${line} ${text}`);
    }
    expect(["2001 hit one", "1001 hit two"]).toEqual(expect.arrayContaining([...rows]));
    expect(rows.size).toBeGreaterThan(0);
  },
);

test("changes in a large folder give a scan's answer, and its other files are not read", async () => {
  const root = makeRepo({
    ...Object.fromEntries(many.map((name) => [name, "other\n"])),
    ".gitignore": "*.o\n",
  });
  await sleep(SETTLE_MS);
  const repository = await openReady(root);
  const at = (name: string) => join(root, "many", name);
  const changes = [
    () => writeTree(root, hits("many/f0100", "many/f1500a", "many/a", "many/z")),
    () => fs.renameSync(at("f0100"), at("f2000")),
    () => fs.rmSync(at("f0000")),
    () => writeTree(root, hits("many/f1000.o")),
    () => fs.rmSync(at("f1000.o")),
    () => writeTree(root, hits("many/f1200x/inner")),
    () => writeTree(root, { "many/.ignore": "f1[0-4]*\n" }),
  ];
  for (const change of changes) {
    change();
    expect((await repository.search({ pattern: "hit" })).stats.filesRead).toBeLessThan(20);
    await expectScansAnswer(repository, root, { pattern: "hit", max: 3 });
    await expectScansAnswer(repository, root, { pattern: "other", mode: "count", deny: ["f2500"] });
  }
});
