import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, library, makeRepo, onWindows } from "../support/index.ts";
import { find, found, hits, listed } from "./helpers.ts";

const root = makeRepo(hits(".env", "a", "secrets/deep/key", "src/.env", "src/b"));
git(root, "add", ".");
const deny = [".env", "secrets/"];
const denied = { code: "denied" };

test("denied paths are counted, and appear in no mode", async () => {
  expect(await find(root, { deny })).toMatchObject({
    matches: [{ file: "a" }, { file: "src/b" }],
    skipped: { denied: 3 },
    incomplete: null,
  });
  expect(await listed(root, { deny })).toEqual(["a", "src/b"]);
  expect((await library.search({ root, deny, pattern: "hit", mode: "count" })).total).toBe(2);
});

test("no option brings them back or names them", async () => {
  expect(await found(root, { deny, noIgnore: true, globs: ["**"] })).toEqual(["a", "src/b"]);
  expect((await find(root, { deny, maxBytes: 1 })).incomplete?.paths).toEqual(["a", "src/b"]);
});

test.each([
  ["/.env", ["a", "secrets/deep/key", "src/.env", "src/b"]],
  ["src/*", [".env", "a", "secrets/deep/key"]],
  ["secrets/**", [".env", "a", "src/.env", "src/b"]],
  ["**/deep", [".env", "a", "src/.env", "src/b"]],
])("%s follows gitignore syntax", async (rule, left) => {
  expect(await found(root, { deny: [rule] })).toEqual(left);
});

test("a rule with a slash is relative to the root, and one without holds above it too", async () => {
  const options = { paths: [".."], deny: ["/b", ".env"] };
  expect(await found(join(root, "src"), options)).toEqual(["../a", "../secrets/deep/key"]);
});

test.each([".env", "secrets", "secrets/deep/key", "src/../.env"])("naming %s is refused", async (path) => {
  await expect(find(root, { deny, paths: [path] })).rejects.toMatchObject(denied);
  await expect(library.inventory({ root, deny, paths: [path] })).rejects.toMatchObject(denied);
});

test("a denied file cannot serve as a lane file", async () => {
  await expect(library.search({ root, deny, patternFile: ".env" })).rejects.toMatchObject(denied);
  await expect(find(root, { deny, pathsFile: ".env" })).rejects.toMatchObject(denied);
});

test("an inventory counts denied entries without naming them", async () => {
  const { results } = await library.inventory({ root, deny, paths: ["src"] });
  expect(results).toMatchObject([{ entries: [{ name: "b" }], denied: 1 }]);
});

test.skipIf(onWindows)("an absolute rule holds, and so does any rule through a symlink", async () => {
  const linked = makeRepo(hits("a", "secrets/key"));
  symlinkSync("secrets", join(linked, "alias"));
  const options = { deny: [`/${linked}/secrets`] };
  expect(await found(linked, options)).toEqual(["a"]);
  await expect(find(linked, { ...options, paths: ["alias/key"] })).rejects.toMatchObject(denied);
  await expect(library.inventory({ root: linked, ...options, paths: ["alias/key"] })).rejects.toMatchObject(
    denied,
  );
  await expect(find(join(linked, "secrets"), options)).rejects.toMatchObject(denied);
});
