/** The corners of git's rules and settings, with `git ls-files` as the oracle. */
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { askEverywhere, fromBothEngines } from "../support/everywhere.ts";
import { git, makeRepo, makeTree, onWindows } from "../support/index.ts";
import { filesOf, found, hits, listed, utf16 } from "./helpers.ts";
import { gitFiles } from "./oracles/git.ts";

const gitHits = (root: string) => gitFiles(root).filter((file) => !file.endsWith("ignore"));

test
  .skipIf(onWindows)
  .each([
    ["\t\n"],
    [" \t\n"],
    ["\t \n"],
    ["\f\n"],
    ["\r\r\n"],
    ["\\ \n"],
    [" \n"],
    ["?\n!\t\n"],
    ["a\t\n"],
    ["Icon\r\r\n"],
    ["a\0b\n"],
    ["a\r"],
    [utf16("b\na\n")],
  ])("reads the rules %j as git does", async (rules) => {
  const names = ["\t", " \t", "\f", "\r", " ", "a", "a\t", "Icon\r", "Icon"];
  const root = makeRepo({ ".gitignore": rules, ...hits(...names) });
  expect(await listed(root)).toEqual(gitFiles(root));
});

function addToUsersConfig(text: string): void {
  const path = join(process.env.HOME as string, ".gitconfig");
  const before = readFileSync(path);
  appendFileSync(path, text);
  onTestFinished(() => writeFileSync(path, before));
}

function underCondition(condition: string, isNested = false): string {
  const folder = makeTree({ rules: "*.bak\n" }).replaceAll("\\", "/");
  const conditional = `[includeIf "${condition}"]\npath = ${folder}/work\n`;
  writeFileSync(`${folder}/work`, `[core]\nexcludesFile = ${folder}/rules\n`);
  writeFileSync(`${folder}/outer`, conditional);
  addToUsersConfig(isNested ? `[include]\npath = ${folder}/outer\n` : conditional);
  const root = makeRepo(hits("a", "a.bak"));
  git(root, "remote", "add", "origin", "https://example.invalid/team/a.git");
  git(root, "remote", "add", "fork", "git@example.invalid:me/a.git");
  return root;
}

test("obeys an excludes file that is set for a remote, everywhere", async () => {
  const root = underCondition("hasconfig:remote.*.url:https://example.invalid/**");
  expect(gitFiles(root)).toEqual(["a"]);
  expect((await askEverywhere(root)).files).toEqual(["a"]);
});

test.each([
  ["hasconfig:remote.*.url:git@example.invalid:*/**", false, ["a"]],
  ["hasconfig:remote.*.url:https://example.invalid/**", true, ["a"]],
  ["hasconfig:remote.*.url:https://example.invalid/*", false, ["a", "a.bak"]],
  ["hasconfig:remote.*.url:https://other.invalid/**", false, ["a", "a.bak"]],
  ["onbranch:main", true, ["a"]],
  ["gitdir/i:RS-*/", false, ["a"]],
])("follows includeIf %s (nested: %s) as git does", async (condition, isNested, files) => {
  const root = underCondition(condition, isNested);
  expect(gitFiles(root)).toEqual(files);
  expect(await listed(root)).toEqual(files);
});

test("searches node_modules where the repository asks for it, everywhere", async () => {
  const root = makeRepo({ ".gitignore": "!node_modules\n", ...hits("a", "node_modules/p/b") });
  expect((await askEverywhere(root)).files).toEqual(gitHits(root));
});

test.each([
  "node_modules\n.venv\n!test/fixtures/**/node_modules/\n",
  "node_modules\n.venv\n!test/**\n",
  "node_modules/*\n/test\n!node_modules/own\n!.venv/\n",
  "*\n!*/\n!b\n",
])("no default overrules %j", async (rules) => {
  const names = [".venv/b", "a", "node_modules/own/b", "node_modules/p/b", "test/fixtures/x/node_modules/b"];
  const root = makeRepo({ ".gitignore": rules, ...hits(...names) });
  expect(filesOf(await fromBothEngines(root))).toEqual(gitHits(root));
});

test("an exception in .ignore lifts a default, and one for another name does not", async () => {
  const tree = { ".gitignore": "!keep\n", ".ignore": "!.venv\n", ...hits(".venv/a", "node_modules/b") };
  expect(await found(makeRepo(tree))).toEqual([".venv/a"]);
});

test("searches what git tracks of another version control's folder", async () => {
  const root = makeRepo(hits("test/repo/.svn/entries", "test/repo/.svn/untracked", ".hg/store"));
  git(root, "add", "test/repo/.svn/entries");
  expect(filesOf(await fromBothEngines(root))).toEqual(git(root, "ls-files").trim().split("\n"));
  expect(filesOf(await fromBothEngines(root, { noIgnore: true }))).toEqual([]);
});
