import { join } from "node:path";
import { expect, it } from "vitest";
import { library, makeRepo } from "../support/index.ts";

const { files, inventory, RepoSearchError, search, searchSync } = library;
const root = makeRepo({ "a.ts": "one\nhit hits\nthree\n", "b.md": "hit\nmiss\n", "secret/key": "hit\n" });

it("gives rows, files or counts by mode", async () => {
  const options = { root, pattern: "hit", deny: ["secret"] };
  expect((await search(options)).matches[0]).toStrictEqual({
    file: "a.ts",
    line: 2,
    column: 1,
    text: "hit hits",
    submatches: [
      { start: 0, end: 3 },
      { start: 4, end: 7 },
    ],
    before: [],
    after: [],
  });
  expect((await search({ ...options, mode: "files" })).files).toEqual(["a.ts", "b.md"]);
  expect(searchSync({ ...options, mode: "count" })).toMatchObject({ total: 2, skipped: { denied: 1 } });
  expect(await files({ root, globs: ["*.md"] })).toMatchObject({
    files: ["b.md"],
    pattern: null,
    incomplete: null,
  });
  expect((await inventory({ root, paths: ["a.ts"], lines: [3, 9] })).results[0]?.contents).toBe("three\n");
});

it("lets before and after override context", () => {
  const [match] = searchSync({ root, pattern: "hits", context: 1, afterContext: 0 }).matches;
  expect(match).toMatchObject({ before: [{ line: 1, text: "one" }], after: [] });
});

it("takes text, bytes, or several of either", () => {
  const pattern = ["three", new TextEncoder().encode("miss")];
  expect(searchSync({ root, pattern }).matches.map(({ text }) => text)).toEqual(["three", "miss"]);
});

it.each([
  [{ pattern: undefined }, "a pattern is needed"],
  [{ pattern: [] }, "a pattern is needed"],
  [{ pattern: ["a", ""] }, "the pattern is empty"],
  [{ pattern: /hit/ }, "pattern must be"],
  [{ pattern: "\ud83d" }, "pattern must be"],
  [{ pattern: "x".repeat(65_537), regex: true }, "64 KiB"],
  [{ ignorecase: true }, "the nearest is ignoreCase"],
  [{ toString: true }, "unknown option"],
  [{ paths: [] }, "paths must not be an empty list"],
  [{ paths: "a.ts" }, "paths must be an array"],
  [{ paths: ["a\0b"] }, "NUL"],
  [{ globs: Array(257).fill("*") }, "at most 256"],
  [{ regex: "yes" }, "regex must be true or false"],
  [{ max: 1.5 }, "max must be a whole number"],
  [{ max: "5" }, "max must be a whole number"],
  [{ timeoutMs: Number.NaN }, "timeoutMs must be"],
  [{ maxTotalBytes: Number.POSITIVE_INFINITY }, "ceiling of 1 TiB"],
  [{ mode: "list" }, "mode must be one of"],
  [{ signal: {} }, "AbortSignal"],
  [{ word: true, wordRegexp: false }, "given twice"],
  [{ types: ["no-such-type"] }, "no-such-type"],
])("refuses bad options, case %#", async (bad, message) => {
  const options = { root, pattern: "hit", ...bad } as never;
  await expect(search(options)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringContaining(message),
  });
  expect(() => searchSync(options)).toThrow(RepoSearchError);
});

it("rejects, and does not throw, whatever is wrong", async () => {
  await expect(search("hit" as never)).rejects.toMatchObject({ name: "RepoSearchError", code: "usage" });
  await expect(files({ pattern: "hit" } as never)).rejects.toMatchObject({ code: "usage" });
  await expect(files({ root: join(root, "gone") })).rejects.toMatchObject({ code: "not-found" });
  await expect(files({ root, paths: ["secret"], deny: ["secret"] })).rejects.toMatchObject({
    code: "denied",
  });
});
