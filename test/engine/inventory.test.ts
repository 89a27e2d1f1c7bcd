import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { InventoryOptions } from "../../src/index.ts";
import { library, makeRepo, makeTree, onWindows } from "../support/index.ts";
import { BINARY, cliAsOrdinaryUser, hits, utf16 } from "./helpers.ts";

const text = "one\ntwo\nthree\n";
const root = makeRepo({
  ".gitignore": "*.log\n",
  ...hits("dir/Z", "dir/a.log", "dir/sub/deep"),
  a: text,
  b: text,
  blob: BINARY,
  empty: "",
  unended: "one\ntwo",
  wide: utf16(text),
});
const take = (paths: string[], options: InventoryOptions = {}) =>
  library.inventory({ root, paths, ...options });

test("answers for each path in the order given, a missing one too", async () => {
  expect(await take(["unended", "none/none", "a", "a/below-a-file", "empty"])).toMatchObject({
    results: [
      { path: "unended", exists: true, type: "file", bytes: 7, lines: 2, binary: false, readable: true },
      { path: "none/none", exists: false },
      { path: "a", bytes: 14, lines: 3 },
      { path: "a/below-a-file", exists: false },
      { path: "empty", bytes: 0, lines: 0 },
    ],
    incomplete: null,
  });
});

test("lists one level of a folder, sorted, with its ignored entries", async () => {
  expect((await take(["dir"])).results[0]?.entries).toEqual([
    { name: "Z", type: "file" },
    { name: "a.log", type: "file" },
    { name: "sub", type: "directory" },
  ]);
});

test("gives decoded contents on request, and none for a binary file", async () => {
  expect((await take(["a"])).results[0]).not.toHaveProperty("contents");
  const { results } = await take(["a", "wide", "blob"], { contents: true });
  expect(results.map(({ contents, binary }) => [contents, binary])).toEqual([
    [text, false],
    [text, false],
    [undefined, true],
  ]);
});

test.each([
  ["2-2", "two\n"],
  ["2-99", "two\nthree\n"],
  ["7-9", ""],
])("gives lines %s", async (lines, contents) => {
  expect(await take(["a"], { lines })).toMatchObject({ results: [{ contents, lines: 3 }], incomplete: null });
});

test.each([
  ["max-content-bytes", { maxContentBytes: 10 }, "a", { contents: "one\ntwo\n", lines: 3 }],
  ["max-total-bytes", { maxTotalBytes: 15 }, "b", { bytes: 14 }],
  ["max-file-bytes", { maxBytes: 13 }, "a", { bytes: 14 }],
  ["max-entries", { maxEntries: 2 }, "dir", { entries: [{ name: "Z" }, { name: "a.log" }] }],
  ["max-total-entries", { maxTotalEntries: 3 }, "dir/sub", { type: "directory" }],
])("names what %s held back", async (bound, options, path, kept) => {
  const { results, incomplete } = await take(["a", "b", "dir", "dir/sub"], { contents: true, ...options });
  expect(results.find(({ withheld }) => withheld)).toMatchObject({ path, withheld: bound, ...kept });
  expect(incomplete).toMatchObject({ bound, paths: expect.arrayContaining([path]) });
});

test("refuses a path outside the boundary, whether or not it exists", async () => {
  for (const path of ["..", "../no-such-neighbour"]) {
    await expect(take([path])).rejects.toMatchObject({ code: "outside-boundary" });
  }
});

test("shows an absolute path as a relative one", async () => {
  expect((await take([join(root, "dir", "Z")])).results).toMatchObject([{ path: "dir/Z" }]);
});

describe.skipIf(onWindows)("links and special files", () => {
  test("are described, and read only where a link stays inside", async () => {
    const linked = makeRepo(hits("a"));
    for (const [name, target] of Object.entries({
      in: "a",
      dangling: "none",
      out: makeTree(hits("secret")),
    })) {
      symlinkSync(target, join(linked, name));
    }
    execFileSync("mkfifo", [join(linked, "pipe")]);
    expect((await take(["in", "dangling", "out", "pipe"], { root: linked, contents: true })).results).toEqual(
      [
        expect.objectContaining({
          path: "in",
          type: "symlink",
          resolves: true,
          target: "a",
          contents: "hit\n",
        }),
        { path: "dangling", exists: true, type: "symlink", resolves: false },
        { path: "out", exists: true, type: "symlink", resolves: false },
        { path: "pipe", exists: true, type: "special" },
      ],
    );
    await expect(take(["out/secret"], { root: linked })).rejects.toMatchObject({ code: "outside-boundary" });
  });

  test("an unreadable file is said to be so", () => {
    const locked = makeRepo(hits("a"));
    chmodSync(join(locked, "a"), 0);
    expect(cliAsOrdinaryUser(locked, ["--inventory", "--contents", "a"])).toMatchObject({
      status: 3,
      json: { results: [{ exists: true, bytes: 4, readable: false, withheld: "unreadable" }] },
    });
  });
});
