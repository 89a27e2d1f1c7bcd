import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, makeRepo, onWindows, writeTree } from "../support/index.ts";
import { find, found, hits, listed, numbered, onLinux } from "./helpers.ts";

test("orders rows depth first, by the bytes of each name", async () => {
  const order = ["Z", "a/b/c", "a/d", "a-b", "a.b", "a0", "~", "ж", "\uFF21", "😀"];
  expect(await found(makeRepo(hits(...order.toReversed())))).toEqual(order);
});

test("gives each row once, in the walk's order, however targets overlap", async () => {
  const root = makeRepo(hits("a", "src/b", "src/deep/c", "z"));
  expect(await found(root, { paths: [".", "src"] })).toEqual(["a", "src/b", "src/deep/c", "z"]);
  const paths = ["z", "src/deep/c", "./src/", "src/../z", "src/deep"];
  expect(await found(root, { paths })).toEqual(["src/b", "src/deep/c", "z"]);
});

test("searches a named target that is ignored or pruned", async () => {
  const root = makeRepo({ ".gitignore": "*.log\nout/\n", ...hits("a.log", "out/b", "out/b.log", "z") });
  writeTree(root, hits("node_modules/p/c", ".git/d"));
  expect(await found(root, { paths: ["a.log", "out"] })).toEqual(["a.log", "out/b"]);
  expect(await found(root, { paths: ["node_modules/p", ".git/d"] })).toEqual([".git/d", "node_modules/p/c"]);
});

test("keeps a named ignored target that lies inside another target", async () => {
  const root = makeRepo({ ".gitignore": "out/\n", ...hits("a", "out/b", "out/c", "z") });
  expect(await found(root, { paths: [".", "out/b"] })).toEqual(["a", "out/b", "z"]);
});

test("takes thousands of targets", async () => {
  const names = numbered(2000, (padded) => `d${padded.slice(0, 2)}/f${padded}`);
  const paths = names.filter((_, index) => index % 4 > 0);
  expect(await listed(makeRepo(hits(...names)), { paths: paths.toReversed() })).toEqual(paths);
});

test.skipIf(!onLinux)("walks a thousand levels", async () => {
  const path = `${"d/".repeat(1000)}f`;
  expect(await find(makeRepo(hits(path)))).toMatchObject({ matches: [{ file: path }], incomplete: null });
});

test.skipIf(onWindows)("gives one safe row for a name with a newline and for content with ESC", async () => {
  const root = makeRepo({ "a\nforged:1: b": "hit \x1b[2J\n" });
  expect(await find(root)).toMatchObject({ matches: [{ file: "a\nforged:1: b", text: "hit \x1b[2J" }] });
  const { stdout } = cli(root, ["hit"]);
  expect(stdout).not.toContain("\x1b");
  expect(stdout.trimEnd().split("\n")).toHaveLength(2);
});

test.skipIf(!onLinux)("searches names that are not UTF-8, and tells them apart", async () => {
  const root = makeRepo();
  for (const byte of [0xe8, 0xe9]) writeFileSync(Buffer.from([...Buffer.from(`${root}/caf`), byte]), "hit\n");
  expect(await found(root)).toEqual(["caf\\xE8", "caf\\xE9"]);
});
