import { describe, expect, test } from "vitest";
import { cli, cliJson, library, makeRepo } from "../support/index.ts";
import { BINARY, find, found, numbered, placesOf, utf16 } from "./helpers.ts";

const textsOf = async (...args: Parameters<typeof find>) =>
  (await find(...args)).matches.map(({ text }) => text);

describe("a line that is cut", () => {
  const root = makeRepo({ a: `😀hit${"é".repeat(210)}hit\nhit\n`, b: `${"hit ".repeat(101)}\n` });

  test("says where each of its matches lies", () => {
    const [cut, whole, many] = cliJson(root, ["hit"]).json.matches;
    expect(cut.positions).toEqual([
      { column: 5, endColumn: 8, utf16Column: 3, utf16EndColumn: 6 },
      { column: 428, endColumn: 431, utf16Column: 216, utf16EndColumn: 219 },
    ]);
    expect([cut.hasMorePositions, whole.positions]).toEqual([undefined, undefined]);
    expect([many.positions.length, many.hasMorePositions]).toEqual([100, true]);
  });

  test("is as long as maxColumns says, and still shows its match", async () => {
    const wide = makeRepo({
      a: `hit${"x".repeat(900)}\n${"y".repeat(900)}hit${"z".repeat(9)}\n123456789hit\n`,
    });
    expect(await textsOf(wide, { maxColumns: 12 })).toEqual(["hitxxxxxxxx…", "…yyyhitzzzz…", "123456789hit"]);
    expect((await textsOf(wide, { maxColumns: 0 })).map((text) => text.length)).toEqual([903, 912, 12]);
  });
});

test("trim takes the indent off rows and context, and moves the submatches", async () => {
  const { matches } = await find(makeRepo({ a: "\tone\r\n  a hit\r\n" }), { trim: true, before: 1 });
  expect(matches).toMatchObject([
    { column: 5, text: "a hit", submatches: [{ start: 2, end: 5 }], before: [{ text: "one" }] },
  ]);
});

test("invert leaves out every line that a match spans", async () => {
  const root = makeRepo({ a: "a\nb\nc b\nc\n\nd" });
  expect(placesOf(await find(root, { pattern: "b\nc", invert: true }))).toEqual(["a:1", "a:5", "a:6"]);
});

test("invert numbers the lines of a file that several threads share", async () => {
  const root = makeRepo({ a: `${"hit\n".repeat(700_000)}odd\n${"hit\n".repeat(700_000)}end` });
  expect(placesOf(await find(root, { invert: true }))).toEqual(["a:700001", "a:1400002"]);
});

test("text searches binary files, and maxCount 0 gives no row", async () => {
  const root = makeRepo({ a: BINARY, b: "hit\n" });
  expect([await found(root), await found(root, { text: true })]).toEqual([["b"], ["a", "b"]]);
  expect(await find(root, { maxCount: 0 })).toMatchObject({
    matches: [],
    incomplete: { bound: "max-count" },
  });
});

describe("a row says which pattern matched", () => {
  const root = makeRepo({ a: "Two één\nx = 42\n" });
  const patternsOf = async (options: Parameters<typeof find>[1]) =>
    (await find(root, options)).matches.map((row) => [
      row.pattern,
      ...row.submatches.map((it) => it.pattern),
    ]);

  test.each([[[]], [numbered(80, (n) => `absent${n}`)]])("of literals, few or many", async (others) => {
    expect(await patternsOf({ pattern: ["ÉÉN", "two", ...others], ignoreCase: true })).toEqual([[1, 1, 0]]);
  });

  test("of regexes, where the earliest of those that start alike wins", async () => {
    expect(await patternsOf({ pattern: ["x =", "\\d", "\\d+", "^x"], regex: true })).toEqual([[0, 0, 1, 1]]);
  });

  test("and gives its groups on request", async () => {
    const { matches } = await find(root, {
      pattern: "(?<name>\\w+) = (-)?(\\d+)",
      regex: true,
      groups: true,
    });
    expect(matches[0]?.submatches).toEqual([
      { start: 0, end: 6, pattern: 0, groups: { 1: "x", name: "x", 3: "42" } },
    ]);
  });
});

describe("the summary", () => {
  const root = makeRepo({
    "docs/a.md": "hit\n".repeat(3),
    "src/app/a.ts": "hit\n".repeat(9),
    "src/app/b.ts": "hit\n",
    "src/lib/a.ts": "hit\n".repeat(7),
    top: "hit\n",
  });

  test("counts past the page, and names where most rows lie", async () => {
    expect((await find(root, { max: 2 })).summary).toBeUndefined();
    expect(await find(root, { max: 2, offset: 1, summary: true })).toMatchObject({
      matches: [{ line: 2 }, { line: 3 }],
      incomplete: { bound: "max-results", also: [] },
      summary: { rows: 21, files: 5, isExact: true },
    });
    expect(cli(root, ["hit", "--max", "1"]).stdout).toContain(
      "in all: 21 rows in 5 files\ntop folders: src/app (10), src/lib (7), docs (3)\n" +
        "top files: src/app/a.ts (9), src/lib/a.ts (7), docs/a.md (3)\ntop types: *.ts (17), *.md (3)\nINCOMPLETE",
    );
  });

  test("says at least where a file went uncounted", () => {
    expect(cli(root, ["hit", "--max", "1", "--max-bytes", "30"]).stdout).toContain(
      "in all: at least 12 rows",
    );
  });

  test("the total of a count is the same on every page", async () => {
    for (const page of [{ offset: 1 }, { max: 1 }, { offset: 9 }]) {
      expect((await library.search({ root, pattern: "hit", mode: "count", ...page })).total).toBe(21);
    }
    expect(cli(root, ["-c", "hit", "--offset", "1"]).stderr).toContain("total 21 in 5 files\n");
  });
});

describe("standard input", () => {
  const root = makeRepo({ a: "hit\n", "-": "hit hit\n" });

  test("is searched before the other paths, and in place of the folder", () => {
    expect(cli(root, ["-h", "h.t|odd", "-"], { input: utf16("odd\r\neven\r\n") }).stdout).toBe("odd\n");
    expect(cli(root, ["-c", "hit", "a", "-"], { input: "hit\nhit" }).stdout).toBe("<stdin>:2\na:1\n");
    expect(cli(root, ["-hv", "a.c", "-"], { input: "abc\na.c\n" }).stdout).toBe("abc\n");
    expect(cli(root, ["-l", "hit", "--path", "-"]).stdout).toBe("-\n");
  });

  test("is bounded like a file", () => {
    const { status, json } = cliJson(root, ["hit", "-", "--max-bytes", "3"], { input: "hit\n" });
    expect([status, json.incomplete]).toMatchObject([3, { bound: "max-file-bytes", paths: ["<stdin>"] }]);
  });
});
