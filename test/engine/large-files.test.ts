import { expect, test } from "vitest";
import { library, makeRepo, makeTree } from "../support/index.ts";
import { find, placesOf } from "./helpers.ts";

/** Wherever the engine divides this file, it cuts through a match. */
const LINES = 1_000_003;
const root = makeTree({ dense: "b hit and a\n".repeat(LINES) });

test.each([
  [{ pattern: "b hit and a" }, LINES],
  [{ pattern: "B HIT AND A", ignoreCase: true }, LINES],
  [{ pattern: "^b.*a$", regex: true }, LINES],
  [{ pattern: "^[^b]|[^a]$", regex: true }, 0],
  [{ pattern: ["hi", "it", "an", "nd"], word: true }, 0],
  [{ pattern: " hit and a\nb" }, LINES - 1],
  [{ pattern: "a\nb hit and a\nb" }, (LINES - 1) / 2],
  [{ pattern: "and a\\s+b hit", regex: true, multiline: true }, LINES - 1],
])("%j finds each of its %i lines once", async (options, total) => {
  expect(await library.search({ root, mode: "count", ...options })).toMatchObject({
    total,
    incomplete: null,
  });
});

test("rows far into the file have their line numbers and all their context", async () => {
  const offset = 680_000;
  const { matches } = await find(root, { offset, max: 50_000, context: 2 });
  const wrong = matches.filter(({ line, before, after }, index) => {
    const numbers = [...before, { line }, ...after].map((shown) => shown.line - offset - index);
    return numbers.join() !== "-1,0,1,2,3";
  });
  expect(matches).toHaveLength(50_000);
  expect(wrong.slice(0, 3)).toEqual([]);
});

test("a match at the end of one 20 MB line has its column", async () => {
  const { matches } = await find(makeTree({ line: `first\n${"x".repeat(20e6)}hit\nhit` }));
  expect(matches).toMatchObject([
    { line: 2, column: 20e6 + 1, text: `…${"x".repeat(200)}hit` },
    { line: 3, column: 1 },
  ]);
});

test("short literals are all found beside a very long one", async () => {
  const long = `${"x".repeat(5000)}\nend`;
  const root = makeRepo({ a: `hit\n${"-\n".repeat(3000)}${long.replace("\n", "\r\n")}\nhit\n` });
  expect(placesOf(await find(root, { pattern: [long, "hit"] }))).toEqual(["a:1", "a:3002", "a:3004"]);
});
