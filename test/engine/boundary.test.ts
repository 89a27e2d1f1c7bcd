import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cliJson, makeRepo, makeTree, onWindows } from "../support/index.ts";
import { filesOf, find, found, hits } from "./helpers.ts";

test("reaches the whole work tree from a subfolder, with paths relative to the root", async () => {
  const root = join(makeRepo(hits("a", "src/b", "test/c")), "src");
  expect(await found(root)).toEqual(["b"]);
  expect(await found(root, { paths: [".."] })).toEqual(["../a", "b", "../test/c"]);
});

test("refuses a target outside the work tree, even one whose name extends the root's", async () => {
  const parent = makeTree(hits("app/a", "app-secrets/b"));
  const root = join(parent, "app");
  for (const path of ["..", "../app-secrets", join(parent, "app-secrets/b")]) {
    await expect(find(root, { paths: [path] })).rejects.toMatchObject({ code: "outside-boundary" });
  }
});

test("takes the working directory as the boundary when the work tree is the home folder", () => {
  const home = makeRepo(hits("notes", "project/a"));
  const run = (...args: string[]) =>
    cliJson(join(home, "project"), args, { env: { HOME: home, USERPROFILE: home } });
  expect(filesOf(run("hit").json)).toEqual(["a"]);
  expect(run("hit", "../notes")).toMatchObject({ status: 1, json: { error: { code: "outside-boundary" } } });
});

test("refuses a missing root or target", async () => {
  const root = makeRepo(hits("a"));
  await expect(find(join(root, "missing"))).rejects.toMatchObject({ code: "not-found" });
  await expect(find(root, { paths: ["a", "missing"] })).rejects.toMatchObject({ code: "not-found" });
});

test("shows no absolute path, though the target is one", async () => {
  const root = makeRepo({ "src/a": "hit\n", "src/large": "hit\n".repeat(9) });
  const result = await find(root, { paths: [join(root, "src")], maxBytes: 8 });
  expect(result).toMatchObject({ matches: [{ file: "src/a" }], incomplete: { paths: ["src/large"] } });
  expect(JSON.stringify(result)).not.toContain(basename(root));
});

describe.skipIf(onWindows)("links and special files", () => {
  function linkedRepo(): string {
    const outside = makeTree(hits("secret"));
    const root = makeRepo(hits("src/a"));
    const links = {
      out: outside,
      "out-file": join(outside, "secret"),
      in: "src",
      loop: "loop",
      dangling: "none",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    return root;
  }

  test("the walk counts symlinks and follows none", async () => {
    const expected = { matches: [{ file: "src/a" }], skipped: { symlinks: 5 }, incomplete: null };
    expect(await find(linkedRepo())).toMatchObject(expected);
  });

  test("a named symlink is resolved, and must stay inside", async () => {
    const root = linkedRepo();
    expect(await found(root, { paths: ["in", "src"] })).toEqual(["src/a"]);
    for (const path of ["out", "out-file", "out/secret"]) {
      await expect(find(root, { paths: [path] })).rejects.toMatchObject({ code: "outside-boundary" });
    }
  });

  test("a root reached through a symlink works", async () => {
    const link = join(makeTree(), "link");
    symlinkSync(makeRepo(hits("src/a")), link);
    expect(await found(link, { paths: [join(link, "src")] })).toEqual(["src/a"]);
  });

  test("a .gitignore that is a symlink is not read, as in git", async () => {
    const root = makeRepo(hits("a"));
    symlinkSync(join(makeTree({ rules: "a\n" }), "rules"), join(root, ".gitignore"));
    expect(await found(root)).toEqual(["a"]);
  });

  test("a FIFO blocks nothing, whatever its name", async () => {
    const root = makeRepo({ ...hits("a", "sub/b"), ".git/info/": "" });
    execFileSync("mkfifo", ["pipe", ".gitignore", ".ignore", "sub/.git", ".git/info/exclude"], { cwd: root });
    expect(await found(root)).toEqual(["a", "sub/b"]);
    expect(await find(root, { paths: ["pipe"] })).toMatchObject({ matches: [], skipped: { special: 1 } });
  });
});
