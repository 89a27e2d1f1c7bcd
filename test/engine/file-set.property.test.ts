import { appendFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { git, makeRepo, onWindows, scratchFolder, type Tree, writeTree } from "../support/index.ts";
import { hits, listed } from "./helpers.ts";
import { gitFiles } from "./oracles/git.ts";
import { joined, onceIn, property, sometimes } from "./property.ts";

// No two differ by case alone, and none is both a file and a folder.
const FOLDERS = ["d", "lib", "Out", "d.x", "[d]", "é"];
const PORTABLE_FILES = [
  "a",
  "B",
  "ab",
  "a.c",
  "B.C",
  "1",
  "a b",
  "{a,b}",
  "[a]",
  "#a",
  "!a",
  ".h",
  "-",
  "]",
  "ü",
];
const FILES = onWindows ? PORTABLE_FILES : [...PORTABLE_FILES, "a ", "*", "a?", "\\", "a\\b", "a\tb", "^"];

const folder = fc
  .array(fc.constantFrom(...FOLDERS), { maxLength: 3 })
  .map((names) => names.map((n) => `${n}/`).join(""));
const file = fc.tuple(folder, fc.constantFrom(...FILES)).map((parts) => parts.join(""));

const CLASSES =
  "[ab] [!a] [^a] [a-c] [A-C] [c-a] []] []a] [!]] [a-] [--1] [\\]] [a\\-c] [a [/] [d/] [é] [*-a] [a-c-e]";
const POSIX = ["alpha", "digit", "upper", "lower", "space", "blank", "punct", "alnum", "xdigit", "nope"];
const syntax = fc.oneof(
  fc.constantFrom("*", "*", "?", "??", "**", "a", "b", "A", ".", ".c", "d"),
  fc.constantFrom(
    ...CLASSES.split(" "),
    ...POSIX.map((name) => `[[:${name}:]]`),
    "[![:alpha:]1]",
    "[[:alpha]",
  ),
  fc.constantFrom(
    "{a,b}",
    "{",
    "}",
    "\\*",
    "\\?",
    "\\[a]",
    "\\#",
    "\\!",
    "\\ ",
    "\\\\",
    "\\a",
    "\\B",
    "\\",
    "#",
    " ",
  ),
);
const name = fc.constantFrom(...FOLDERS, ...FOLDERS, ...FILES, "out", "b", "LIB");
const segment = fc.oneof(name, fc.constantFrom("*", "**", "***"), joined(syntax, 1, 2));
const rule = fc
  .tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "", "/", "**/"),
    fc.oneof(segment, joined(segment, 1, 3, "/")),
    fc.constantFrom("", "", "", "", "/", "/", " ", "  ", "/ ", "\t", "//"),
  )
  .map((parts) => parts.join(""))
  // Versions of git disagree on a `**` that follows a literal start.
  .filter(
    (text) => !/^!?[^*?[\\]*[^*?[\\/]\*\*(\/|\*|\s*$)/.test(text.replace(/^!/, "")) || !text.includes("/"),
  );

const rules = fc
  .tuple(
    onceIn(8),
    fc.array(rule, { minLength: 1, maxLength: 5 }),
    fc.constantFrom("\n", "\n", "\r\n"),
    fc.boolean(),
  )
  .map(([bom, lines, ending, ended]) => (bom ? "\uFEFF" : "") + lines.join(ending) + (ended ? ending : ""));

const contents = fc.record({
  files: fc.uniqueArray(file, { minLength: 1, maxLength: 40, size: "max" }),
  rules: fc.array(fc.tuple(fc.oneof(fc.constant(""), folder), rules), { maxLength: 4 }),
  exclude: sometimes(rules),
  /** Of the files, every nth is force-added. */
  trackEvery: fc.constantFrom(0, 3, 7),
});
type Contents = typeof contents extends fc.Arbitrary<infer Value> ? Value : never;

const repository = fc.record({
  contents,
  ignoreCase: onceIn(3),
  excludesFile: sometimes(fc.tuple(fc.constantFrom("config", "include", "includeIf"), rules)),
  index: fc.constantFrom("--no-split-index", "--index-version=4", "--split-index"),
  clone: sometimes(contents, 6),
  submodule: sometimes(contents, 6),
  worktree: sometimes(contents, 8),
});

const isTracked = ({ trackEvery }: Contents, index: number) => trackEvery > 0 && index % trackEvery === 0;

function fill(root: string, given: Contents): void {
  const ruleFiles: Tree = Object.fromEntries(
    given.rules.map(([where, text]) => [`${where}.gitignore`, text]),
  );
  writeTree(root, { ...hits(...given.files), ...ruleFiles });
  if (given.exclude) {
    const common = git(root, "rev-parse", "--path-format=absolute", "--git-common-dir").trim();
    writeTree(common, { "info/exclude": given.exclude });
  }
  const tracked = given.files.filter((_, index) => isTracked(given, index));
  if (tracked.length > 0) git(root, "update-index", "--add", "--", ...tracked);
}

function configureExcludes(root: string, outside: string, how: string, text: string): void {
  // With no drive, so that the Linux git behind Wine reads it too.
  const folder = outside.replace(/^\w:/, "").replaceAll("\\", "/");
  const path = (file: string) => JSON.stringify(`${folder}/${file}`);
  const setting = `[core]\n\texcludesFile = ${path("rules")}\n`;
  writeTree(outside, { rules: text, included: setting });
  const section = how === "include" ? "[include]" : '[includeIf "gitdir:**/.git"]';
  appendFileSync(
    join(root, ".git/config"),
    how === "config" ? setting : `${section}\n\tpath = ${path("included")}\n`,
  );
}

property("lists the files that git lists", 80, repository, async (given, discard) => {
  const root = discard(makeRepo({ "lib/": "" }));
  appendFileSync(join(root, ".git/config"), `[core]\n\tignoreCase = ${given.ignoreCase}\n`);
  if (given.excludesFile) configureExcludes(root, discard(scratchFolder()), ...given.excludesFile);
  const roots = [root];
  if (given.worktree) {
    git(root, "commit", "-q", "--allow-empty", "-m", "first");
    git(root, "worktree", "add", "-q", "linked");
    fill(join(root, "linked"), given.worktree);
    roots.push(join(root, "linked"));
  }
  if (given.clone) {
    git(root, "init", "-q", "--template=", "lib/clone");
    fill(join(root, "lib/clone"), given.clone);
  }
  if (given.submodule) {
    git(root, "init", "-q", "--template=", "--separate-git-dir=.git/module", "lib/module");
    fill(join(root, "lib/module"), given.submodule);
    git(root, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib/module`);
  }
  fill(root, given.contents);
  git(root, "update-index", given.index);

  // The folder of an untracked file that git lists is not ignored, so it can stand as a root too.
  const expected = gitFiles(root);
  const untracked = given.contents.files.filter((_, index) => !isTracked(given.contents, index));
  const nested = untracked.find((path) => path.includes("/") && expected.includes(path));
  if (nested) roots.push(join(root, dirname(nested)));
  for (const start of roots)
    expect(await listed(start), start).toEqual(start === root ? expected : gitFiles(start));
});
