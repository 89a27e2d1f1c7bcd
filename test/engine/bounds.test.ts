import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { cliJson, library, makeRepo, onWindows } from "../support/index.ts";
import {
  BINARY,
  cliAsOrdinaryUser,
  filesOf,
  find,
  hits,
  numbered,
  placesOf,
  SLOW_REGEX,
  slowText,
} from "./helpers.ts";

const twenty = numbered(20, (n) => `f${n}`);

describe("max-results", () => {
  test("is 200 rows by default", async () => {
    const result = await find(makeRepo({ a: "hit\n".repeat(201) }));
    expect(result.matches).toHaveLength(200);
    expect(result.incomplete?.bound).toBe("max-results");
  });

  test.each(["matches", "files", "count"] as const)(
    "fires in %s mode only if a further row exists",
    async (mode) => {
      const root = makeRepo({ ...hits(...twenty), z: "other\n" });
      const search = (max: number) => library.search({ root, pattern: "hit", mode, max });
      expect((await search(20)).incomplete).toBeNull();
      expect((await search(19)).incomplete?.bound).toBe("max-results");
    },
  );

  test("gives the same whole answer on every run", async () => {
    const root = makeRepo(hits(...numbered(600, (n) => `d${n.slice(0, 2)}/f${n}`)));
    const { stats: _, ...first } = await find(root, { max: 130 });
    for (let run = 0; run < 20; run++) expect(await find(root, { max: 130 })).toMatchObject(first);
  });
});

test("max-count names only the files that had more, and goes on", async () => {
  const result = await find(makeRepo({ a: "hit\n".repeat(3), b: "hit\n".repeat(2) }), { maxCount: 2 });
  expect(placesOf(result)).toEqual(["a:1", "a:2", "b:1", "b:2"]);
  expect(result.incomplete).toMatchObject({ bound: "max-count", paths: ["a"], also: [] });
});

describe("max-file-bytes", () => {
  test("names a large text file and searches all that follow it", () => {
    const root = makeRepo({ big: "hit\n".repeat(100), ...hits(...twenty) });
    const { status, json } = cliJson(root, ["hit", "--max-bytes", "399"]);
    expect(filesOf(json)).toEqual(twenty);
    expect(json).toMatchObject({
      incomplete: { bound: "max-file-bytes", paths: ["big"] },
      skipped: { large: 1 },
    });
    expect(status).toBe(3);
  });

  test("lets through a file of exactly that size", async () => {
    expect(await find(makeRepo(hits("a")), { maxBytes: 4 })).toMatchObject({
      matches: [{}],
      incomplete: null,
    });
  });

  test("does not fire for a binary file", () => {
    const root = makeRepo({ ...hits("a"), blob: Buffer.alloc(50_000, BINARY) });
    expect(cliJson(root, ["hit", "--max-bytes", "100"])).toMatchObject({
      status: 0,
      json: { matches: [{ file: "a" }], skipped: { binary: 1, large: 0 } },
    });
  });

  test("names the first 20 paths and counts them all", async () => {
    const names = numbered(25, (n) => `f${n}`);
    const { incomplete, skipped } = await find(makeRepo(hits(...names)), { maxBytes: 1 });
    expect(incomplete?.paths).toEqual(names.slice(0, 20));
    expect(skipped.large).toBe(25);
  });
});

test("max-total-bytes ends the search after the files that fit", async () => {
  const root = makeRepo(hits(...twenty));
  const result = await find(root, { maxTotalBytes: 42 });
  expect(filesOf(result)).toEqual(twenty.slice(0, 10));
  expect(result.incomplete?.bound).toBe("max-total-bytes");
  expect((await find(root, { maxTotalBytes: 80 })).incomplete).toBeNull();
});

test("walk-budget ends the search with the first rows of the full answer", async () => {
  const names = numbered(100, (n) => `d${n.slice(0, 2)}/f${n}`);
  const root = makeRepo(hits(...names));
  const result = await find(root, { walkBudget: 55 });
  expect(result.incomplete?.bound).toBe("walk-budget");
  expect(result.matches.length).toBeGreaterThan(0);
  expect(result.matches.length).toBeLessThan(55);
  expect(filesOf(result)).toEqual(names.slice(0, result.matches.length));
  expect((await find(root, { walkBudget: (await find(root)).scanned })).incomplete).toBeNull();
});

test("max-output-bytes ends the search with the first rows that fit", async () => {
  const root = makeRepo({ a: `hit ${"x".repeat(96)}\n`.repeat(100) });
  const { matches, incomplete } = await find(root, { maxOutputBytes: 2000 });
  expect(incomplete?.bound).toBe("max-output-bytes");
  expect(matches.length).toBeGreaterThan(0);
  expect(matches.length).toBeLessThanOrEqual(20);
  expect(matches).toEqual((await find(root)).matches.slice(0, matches.length));
});

test("timeout ends the search with the rows so far", () => {
  const root = makeRepo({ a: "hit\n", slow: slowText(Number.POSITIVE_INFINITY) });
  const { status, json } = cliJson(root, ["--regex", `hit|${SLOW_REGEX}`, "--timeout", "500"]);
  expect(json).toMatchObject({ matches: [{ file: "a" }], incomplete: { bound: "timeout" } });
  expect(status).toBe(3);
});

test.skipIf(onWindows)("unreadable names each folder and file, and goes on", () => {
  const root = makeRepo(hits("a.md", "closed/b", "locked", "z.md"));
  for (const name of ["closed", "locked"]) chmodSync(join(root, name), 0);
  onTestFinished(() => chmodSync(join(root, "closed"), 0o755));
  const { status, json } = cliAsOrdinaryUser(root, ["hit"]);
  expect(filesOf(json)).toEqual(["a.md", "z.md"]);
  expect(json).toMatchObject({ incomplete: { bound: "unreadable", paths: ["closed", "locked"] } });
  expect(json.skipped.unreadable).toBe(2);
  expect(status).toBe(3);
});

test("the bound that ended the search comes first, and the others follow", async () => {
  const root = makeRepo({ big: "hit\n".repeat(100), ...hits(...twenty) });
  expect((await find(root, { maxBytes: 10, max: 5 })).incomplete).toMatchObject({
    bound: "max-results",
    also: [{ bound: "max-file-bytes", paths: ["big"] }],
  });
});

test.each([
  ["escapes", { "a.ts": `hit ${"\u0085\u202e".repeat(90)}\n`.repeat(100) }],
  ["long symbols", { "a.ts": `function ${"f".repeat(400)}() {\n${"hit();\n".repeat(60)}}\n` }],
])("max-output-bytes counts %s", (_, tree) => {
  const { stdout, json } = cliJson(makeRepo(tree), ["hit", "--symbols", "--max-output-bytes", "20000"]);
  expect(json.incomplete.bound).toBe("max-output-bytes");
  expect(Buffer.byteLength(stdout)).toBeGreaterThan(10_000);
  expect(Buffer.byteLength(stdout)).toBeLessThan(20_000);
});
