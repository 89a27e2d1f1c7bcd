import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { git, makeRepo, makeTree, scratchFolder, writeTree } from "../support/index.ts";
import { find, found, hits, listed } from "./helpers.ts";
import { gitFiles } from "./oracles/git.ts";

function committed(tree: Parameters<typeof makeRepo>[0]): string {
  const root = makeRepo(tree);
  git(root, "add", ".");
  git(root, "commit", "-qm", "first");
  return root;
}

test("searches a tracked file that a rule matches, but not an untracked one", async () => {
  const root = makeRepo({
    ".gitignore": "*.gen\nout/\n",
    ...hits("a.gen", "b.gen", "out/x/kept", "out/x/not"),
  });
  git(root, "add", "--force", "a.gen", "out/x/kept");
  expect(await found(root)).toEqual(["a.gen", "out/x/kept"]);
});

test("takes braces in a rule literally, as git does", async () => {
  const root = makeRepo({ ".gitignore": "*.{js,map}\n", ...hits("a.js", "b.{js,map}") });
  expect(await found(root)).toEqual(["a.js"]);
});

test.each(["[Bb]", "[A-C]", "[B]", "[!B]", "\\B", "[*-a]", "[c-a]", "[Z-a]"])(
  "reads %s under core.ignoreCase as git does",
  async (rule) => {
    const root = makeRepo({ ".gitignore": `${rule}\n`, ...hits("a", "B", "d", "_") });
    git(root, "config", "core.ignoreCase", "true");
    expect(await listed(root)).toEqual(gitFiles(root));
  },
);

test("obeys core.excludesFile from the repository's config", async () => {
  const root = makeRepo(hits("a", "a.bak"));
  git(root, "config", "core.excludesFile", join(makeTree({ rules: "*.bak\n" }), "rules"));
  expect(await found(root)).toEqual(["a"]);
});

test("obeys the user's default excludes file", async () => {
  const config = join(process.env.HOME as string, ".config");
  writeTree(config, { "git/ignore": "*.bak\n" });
  onTestFinished(() => rmSync(config, { recursive: true }));
  expect(await found(makeRepo(hits("a", "a.bak")))).toEqual(["a"]);
});

test("leaves out a linked worktree nested in the tree, and counts it as ignored", async () => {
  const root = committed(hits("a"));
  git(root, "worktree", "add", "-q", "wt");
  expect(await find(root)).toMatchObject({ matches: [{ file: "a" }], skipped: { ignored: 1 } });
});

test("obeys the main info/exclude inside a linked worktree", async () => {
  const root = committed(hits("a"));
  const linked = join(scratchFolder(), "wt");
  git(root, "worktree", "add", "-q", linked);
  writeTree(root, { ".git/info/exclude": "notes\n" });
  writeTree(linked, hits("notes"));
  expect(await found(linked)).toEqual(["a"]);
});

test("reads the first rule after a BOM", async () => {
  expect(await found(makeRepo({ ".gitignore": "\uFEFFout\n", ...hits("a", "out") }))).toEqual(["a"]);
});

test("searches a nested clone under its own rules alone", async () => {
  const root = makeRepo({ ".gitignore": "*.outer\n", "in/.gitignore": "*.inner\n" });
  writeTree(root, hits("a.inner", "a.outer", "in/b.inner", "in/b.outer"));
  git(join(root, "in"), "init", "-q");
  expect(await found(root)).toEqual(["a.inner", "in/b.outer"]);
});

test("obeys rules from above the root", async () => {
  const root = makeRepo({ ".gitignore": "*.log\n/src/gen\n", ...hits("src/a", "src/a.log", "src/gen/b") });
  expect(await found(join(root, "src"))).toEqual(["a"]);
});

test("obeys .gitignore outside git", async () => {
  expect(await found(makeTree({ ".gitignore": "b\n", ...hits("a", "b") }))).toEqual(["a"]);
});

test.each([".ignore", ".rgignore"])("%s narrows the set and never widens it", async (name) => {
  const root = makeRepo({ ".gitignore": "c\n", [name]: "b\n!c\n", ...hits("a", "b", "c") });
  git(root, "add", "b");
  expect(await found(root)).toEqual(["a"]);
});

test("treats tool caches as ignored, but for their tracked files", async () => {
  const caches = "__pycache__ .venv .tox .mypy_cache .pytest_cache .ruff_cache .gradle .turbo .next".split(
    " ",
  );
  const root = makeRepo(
    hits("a", "node_modules/kept", "node_modules/not", ...caches.map((name) => `p/${name}/x`)),
  );
  git(root, "add", "node_modules/kept");
  expect(await find(root)).toMatchObject({
    matches: [{ file: "a" }, { file: "node_modules/kept" }],
    skipped: { ignored: caches.length + 1 },
  });
});

test("noIgnore lifts every rule, but never enters version control's folders", async () => {
  const root = makeRepo({ ".gitignore": "a\n", ".ignore": "b\n", ".git/info/exclude": "c\n" });
  writeTree(root, hits("a", "b", "c", "node_modules/d", ".git/e", ".hg/e", ".svn/e", "x/.jj/e"));
  expect(await found(root, { noIgnore: true })).toEqual(["a", "b", "c", "node_modules/d"]);
});

test("says that rules emptied a named folder", async () => {
  const result = await find(makeRepo({ ".gitignore": "tools/*\n", ...hits("tools/a.py") }), {
    paths: ["tools"],
  });
  expect(result.matches).toEqual([]);
  expect(result.notices).toEqual([{ code: "ignored-entries", message: expect.stringContaining("noIgnore") }]);
});

test("passes over a tracked file that is gone, and a folder named .gitignore", async () => {
  const root = committed(hits("a", "gone"));
  rmSync(join(root, "gone"));
  mkdirSync(join(root, ".gitignore"));
  expect(await listed(root)).toEqual(["a"]);
  expect((await find(root)).incomplete).toBeNull();
});

test("finds force-added files in a SHA-256 repository", async () => {
  const root = makeTree({ ".gitignore": "*.gen\n", ...hits("a.gen", "b.gen") });
  git(root, "init", "-q", "--object-format=sha256");
  git(root, "add", "--force", "a.gen");
  expect(await found(root)).toEqual(["a.gen"]);
});

test("never misses tracked files silently when git's index is damaged", async () => {
  const root = makeRepo({ ".gitignore": "*.gen\n", ...hits("a", "b.gen") });
  git(root, "add", "--force", "b.gen");
  writeTree(root, { ".git/index": "DIRC\0\0\0\x02\0\0\0\x09 cut short" });
  expect(await find(root)).toMatchObject({ matches: [{ file: "a" }], incomplete: { bound: "unreadable" } });
});
