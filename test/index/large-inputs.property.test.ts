import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect } from "vitest";
import type { SearchOptions } from "../../src/index.ts";
import { BINARY, numbered } from "../engine/helpers.ts";
import { property, sometimes } from "../engine/property.ts";
import { makeTree } from "../support/index.ts";
import { expectScansAnswer, openReady, SETTLE_MS } from "./helpers.ts";

const CONTENTS = [
  "plain\n",
  "plain\n",
  "plain\n",
  "rare\nplain\n",
  "",
  BINARY,
  Buffer.from("caf\xe9", "latin1"),
];
const FILES = 1500;

const query = fc.record<SearchOptions>({
  pattern: fc.constantFrom("plain", "rare", "p", "absent", "café", undefined),
  globs: sometimes(fc.constantFrom(["*.ts"], ["*9.md"], ["*.none"], ["!d1"], ["top/d1/d2/**"]), 3),
  noIgnore: sometimes(fc.constant(true)),
  max: fc.integer({ min: 1, max: FILES }),
  offset: sometimes(fc.nat(200), 3),
});

property(
  "in a tree of many folders, an answer that ends anywhere has a scan's counts",
  2,
  fc.record({
    files: fc.array(fc.tuple(fc.array(fc.nat(3), { maxLength: 5 }), fc.constantFrom(...CONTENTS)), {
      minLength: FILES,
      maxLength: FILES,
    }),
    queries: fc.array(query, { minLength: 40, maxLength: 40 }),
  }),
  async ({ files, queries }, discard) => {
    // Names start on either side of the folders', so that files and folders alternate.
    const names = numbered(FILES, (n, at) => `${"af"[at % 2]}${n}.${["ts", "md", "log"][at % 3]}`);
    const tree = files.map(([folders, text], at) => [
      ["top", ...folders.map((n) => `d${n}`), names[at]].join("/"),
      text,
    ]);
    const root = discard(makeTree({ ".gitignore": "*1.log\n", ...Object.fromEntries(tree) }));
    const repository = await openReady(root);
    for (const { pattern, ...options } of queries) {
      const { engine } = await expectScansAnswer(
        repository,
        root,
        pattern ? { pattern, ...options } : options,
      );
      expect(engine).toBe("index");
    }
  },
);

/** The index signs a long line in parts of this size. */
const PART = 16 << 10;
const LONG = numbered(40, (n) => `w${n}`).join("_");

property(
  "a match is found wherever it lies in a very long line",
  30,
  fc.record({ part: fc.integer({ min: 1, max: 3 }), before: fc.nat(LONG.length + 10) }),
  async ({ part, before }, discard) => {
    const line = `${"opening".padEnd(part * PART - before, "~")}${LONG}${"~".repeat(2 * PART)}closing`;
    const root = discard(makeTree({ "sub/minified": `${line}\nnext\n` }));
    await sleep(SETTLE_MS);
    const repository = await openReady(root);
    for (const options of [
      { pattern: LONG },
      { pattern: LONG.slice(0, 60).toUpperCase(), ignoreCase: true },
      { pattern: "opening.*w20_w21.*closing", regex: true },
    ]) {
      expect((await repository.search(options)).matches).toMatchObject([{ line: 1 }]);
    }
    expect((await repository.search({ pattern: "next" })).matches).toMatchObject([{ line: 2 }]);
    expect((await repository.search({ pattern: "absent" })).stats).toMatchObject({
      engine: "index",
      bytesRead: 0,
    });
  },
);
