import { expect, test } from "vitest";
import { library, makeRepo } from "../support/index.ts";
import { BINARY, find, listed, placesOf } from "./helpers.ts";

const root = makeRepo({
  a: "hit hit\nno\nhit\n",
  blob: BINARY,
  empty: "",
  "src/b": "no\nhit",
  "src/c": "no\n",
});

test("files mode gives each matching file once", async () => {
  expect((await library.search({ root, pattern: "hit", mode: "files" })).files).toEqual(["a", "src/b"]);
});

test("count mode counts lines, not matches, and totals them", async () => {
  expect(await library.search({ root, pattern: "hit", mode: "count" })).toMatchObject({
    counts: [
      { file: "a", count: 2 },
      { file: "src/b", count: 1 },
    ],
    total: 3,
  });
});

test("files() lists binary and empty files too, and reads none", async () => {
  expect(await library.files({ root })).toMatchObject({
    files: ["a", "blob", "empty", "src/b", "src/c"],
    stats: { filesRead: 0, bytesRead: 0 },
  });
});

test("context holds every line asked for, matching or not, up to the ends of the file", async () => {
  const { matches } = await find(root, { paths: ["a"], before: 1, after: 5 });
  expect(
    matches.map(({ before, after }) => [before, after].map((lines) => lines.map(({ line }) => line))),
  ).toEqual([
    [[], [2, 3]],
    [[2], []],
  ]);
});

test("pages join up to the full answer, and only the last is complete", async () => {
  const pages = await Promise.all([0, 1, 2].map((offset) => find(root, { offset, max: 1 })));
  expect(pages.flatMap(placesOf)).toEqual(["a:1", "a:3", "src/b:2"]);
  expect(pages.map(({ incomplete }) => incomplete?.bound)).toEqual(["max-results", "max-results", undefined]);
  expect(await listed(root, { offset: 2, max: 2 })).toEqual(["empty", "src/b"]);
});

test("an offset past the end says so", async () => {
  const expected = { matches: [], incomplete: null, notices: [{ code: "offset-past-end" }] };
  expect(await find(root, { offset: 3 })).toMatchObject(expected);
});

test("searchSync gives search's answer", async () => {
  const { stats: _, ...expected } = await find(root, { context: 1 });
  expect(library.searchSync({ root, pattern: "hit", context: 1 })).toMatchObject(expected);
});
