import { describe, expect, test } from "vitest";
import type { Match } from "../../src/index.ts";
import { makeRepo } from "../support/index.ts";
import { find, placesOf } from "./helpers.ts";

async function rowIn(text: string, options: Parameters<typeof find>[1] = {}): Promise<Match> {
  const { matches } = await find(makeRepo({ a: text }), options);
  expect(matches).toHaveLength(1);
  return matches[0] as Match;
}

const matchedIn = ({ text, submatches }: Match) => submatches.map(({ start, end }) => text.slice(start, end));

const isWellFormed = (text: string) => !/[\p{Surrogate}\uFFFD]/u.test(text);

test("counts columns in bytes and submatches in UTF-16 units", async () => {
  expect(await rowIn("\né😀 hit hit\n")).toEqual({
    file: "a",
    line: 2,
    column: 8,
    text: "é😀 hit hit",
    submatches: [
      { start: 4, end: 7 },
      { start: 8, end: 11 },
    ],
    before: [],
    after: [],
  });
});

test("gives one row for a line of 300 matches, and goes on to later files", async () => {
  const result = await find(makeRepo({ a: `${"hit ".repeat(300)}\n`, b: "hit\n" }));
  expect(placesOf(result)).toEqual(["a:1", "b:1"]);
  expect(result.incomplete).toBeNull();
  expect(new Set(result.matches.flatMap(matchedIn))).toEqual(new Set(["hit"]));
});

describe("a long line", () => {
  test("is cut to 200 characters either side of the first match", async () => {
    const row = await rowIn(`${"a".repeat(1000)}hit${"b".repeat(1000)}\n`);
    expect(row).toMatchObject({ column: 1001, text: `…${"a".repeat(200)}hit${"b".repeat(200)}…` });
    expect(matchedIn(row)).toEqual(["hit"]);
  });

  test("is left whole at exactly 200 either side", async () => {
    const text = `${"é".repeat(200)}hit${"b".repeat(200)}`;
    expect((await rowIn(text)).text).toBe(text);
  });

  test.each(["", "x"])("is never cut inside an emoji (offset %j)", async (shift) => {
    const row = await rowIn(`${"😀".repeat(100_000)}${shift}hit${shift}${"😀".repeat(300)}`);
    expect(row.text).toMatch(new RegExp(`^…😀+${shift}hit${shift}😀+…$`, "u"));
    expect(isWellFormed(row.text)).toBe(true);
    expect(row.text.length).toBeLessThanOrEqual(512);
    expect(matchedIn(row)).toEqual(["hit"]);
  });

  test("shows 512 units at most, though the match is longer", async () => {
    const row = await rowIn(`${"a".repeat(300)}${"b".repeat(5000)}\n`, { pattern: "b+", regex: true });
    expect(row.text).toMatch(/^…a+b+…$/);
    expect(row.text).toHaveLength(512);
    expect(matchedIn(row)).toEqual([expect.stringMatching(/^b+$/)]);
  });

  test("is cut as context too", async () => {
    const [before] = (await rowIn(`${"😀".repeat(5000)}\nhit\n`, { before: 1 })).before;
    expect(before?.text).toMatch(/^(😀){100,255}…$/u);
  });
});

describe("a literal with a line break", () => {
  test.each([
    ["\n", "\r\n"],
    ["\r\n", "\n"],
  ])("written with %j matches %j, and shows all its lines", async (typed, saved) => {
    const text = ["zero", "a one", "two b", "three", ""].join(saved);
    const row = await rowIn(text, { pattern: `one${typed}two`, context: 1 });
    expect(row).toMatchObject({ line: 2, column: 3, text: "a one\ntwo b" });
    expect(matchedIn(row)).toEqual(["one\ntwo"]);
    expect([row.before, row.after]).toEqual([[{ line: 1, text: "zero" }], [{ line: 4, text: "three" }]]);
  });

  test("gives a row for each line on which a match starts", async () => {
    const result = await find(makeRepo({ a: "x\ny x\ny\n" }), { pattern: "x\ny" });
    expect(placesOf(result)).toEqual(["a:1", "a:2"]);
  });

  test("may be megabytes long", async () => {
    const pattern = Array.from({ length: 150_000 }, (_, line) => `line ${line}`).join("\n");
    expect(await rowIn(`first\r\n${pattern.replaceAll("\n", "\r\n")}\r\n`, { pattern })).toMatchObject({
      line: 2,
    });
  });
});

describe("a regex", () => {
  test("that matches nothing at all gives each line once, and none past the end", async () => {
    const root = makeRepo({ a: "one\n\ntwo\n", b: "three", empty: "" });
    expect(placesOf(await find(root, { pattern: "x*", regex: true }))).toEqual(["a:1", "a:2", "a:3", "b:1"]);
    expect(placesOf(await find(root, { pattern: "^$", regex: true }))).toEqual(["a:2"]);
  });

  test("stays on its line unless multiline is set", async () => {
    const root = makeRepo({ a: "one\ntwo\n" });
    for (const pattern of ["one\\stwo", "one[^x]two", "(?s)one.two"]) {
      expect((await find(root, { pattern, regex: true })).matches).toEqual([]);
      expect(placesOf(await find(root, { pattern, regex: true, multiline: true }))).toEqual(["a:1"]);
    }
  });

  test("that would make a backtracker explode is answered", async () => {
    const result = await find(makeRepo({ a: `${"a".repeat(100_000)}!\n` }), {
      pattern: "^(a+)+$",
      regex: true,
    });
    expect(result).toMatchObject({ matches: [], incomplete: null });
  });

  test.each([
    ["secret(", /column 7/],
    ["secret(?=x)", /look-?around/i],
    ["(secret)\\1", /backreference/i],
    ["(secret{1000}){1000}{1000}", /large|big/i],
  ])("such as %s is refused with its cause, and not echoed", async (pattern, cause) => {
    const error = await find(makeRepo(), { pattern, regex: true }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "bad-regex", message: expect.stringMatching(cause) });
    expect(error.message).not.toContain("secret");
  });
});
