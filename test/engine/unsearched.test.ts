/** Content that a caller would take to be searched is named when it was not. */
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectScansAnswer, openReady } from "../index/helpers.ts";
import { askEverywhere, fromBothEngines } from "../support/everywhere.ts";
import { git, library, makeRepo, scratchFolder, type Tree, writeTree } from "../support/index.ts";
import { find, found, hits, numbered } from "./helpers.ts";

const commitAll = (root: string) => {
  git(root, "add", ".");
  git(root, "commit", "-qm", "all");
  return root;
};
const locally = ["-c", "protocol.file.allow=always"];

function cloneOf(origin: string): string {
  const root = scratchFolder();
  git(root, "clone", "-q", origin, ".");
  return root;
}

function withSubmodule(tree: Tree, path: string, origin: string): string {
  const root = makeRepo(tree);
  git(root, ...locally, "submodule", "add", "-q", origin, path);
  return commitAll(root);
}

const naming = (code: string, names: string) => [{ code, message: expect.stringContaining(`: ${names};`) }];

describe("a submodule that is not checked out", () => {
  const inner = withSubmodule(hits("b"), "nested", commitAll(makeRepo(hits("c"))));
  const origin = withSubmodule(hits("a", "src/z"), "vendor/lib", inner);
  const root = cloneOf(origin);

  test("is named everywhere, beside the rows", async () => {
    const { files, said } = await askEverywhere(root);
    expect(files).toEqual(["a", "src/z"]);
    for (const text of Object.values(said)) expect(text).toContain("not checked out: vendor/lib");
  });

  test.each([
    { paths: ["vendor"] },
    { paths: ["vendor/lib"] },
    { max: 1 },
    { noIgnore: true },
    { globs: ["z"] },
  ])("is named under %j", async (options) => {
    expect((await fromBothEngines(root, options)).notices).toEqual(naming("not-checked-out", "vendor/lib"));
  });

  test.each([{ paths: ["src"] }, { globs: ["!vendor"] }, { deny: ["lib"] }, { maxDepth: 2 }])(
    "is not named under %j",
    async (options) => expect((await fromBothEngines(root, options)).notices).toEqual([]),
  );

  test("is named by a list of files", async () => {
    expect((await library.files({ root })).notices).toEqual(naming("not-checked-out", "vendor/lib"));
  });

  test("is named for as long as git says so", async () => {
    const clone = cloneOf(origin);
    const repository = await openReady(clone);
    for (const step of [
      ["update", "--init"],
      ["update", "--init", "--recursive"],
      ["deinit", "--all", "-f"],
    ]) {
      git(clone, ...locally, "submodule", ...step);
      const absent = /^-\w+ (\S+)/m.exec(git(clone, "submodule", "status", "--recursive"))?.[1];
      await expectScansAnswer(repository, clone, { pattern: "hit" });
      expect((await find(clone)).notices).toEqual(absent ? naming("not-checked-out", absent) : []);
    }
  });

  test("is named with no .gitmodules too, unlike a folder that is merely empty", async () => {
    const embedding = makeRepo(hits("a", "x/in/b"));
    git(join(embedding, "x/in"), "init", "-q");
    commitAll(join(embedding, "x/in"));
    const clone = cloneOf(commitAll(embedding));
    writeTree(clone, { "x/empty/": "" });
    expect((await fromBothEngines(clone)).notices).toEqual(naming("not-checked-out", "x/in"));
  });
});

test.each([
  [["--cone", "app/web"], "app/api, docs"],
  [["--cone", "--sparse-index", "app/web"], "app/api, docs"],
  [["--no-cone", "/a", "/app/", "!/app/web/c"], "app/web, docs"],
  [["--no-cone", "/*", "!/docs/e"], "docs/e"],
])("what the sparse checkout %j leaves out is named", async (rules, names) => {
  const root = commitAll(makeRepo(hits("a", "app/api/b", "app/web/c", "docs/deep/d", "docs/e")));
  git(root, "sparse-checkout", "set", ...rules);
  expect((await fromBothEngines(root)).notices).toEqual(naming("not-checked-out", names));
  expect((await find(root, { paths: ["a"] })).notices).toEqual([]);
  git(root, "sparse-checkout", "disable");
  expect((await find(root)).notices).toEqual([]);
});

test("a Git LFS pointer is named", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d7a".repeat(16)}\nsize 12345\n`;
  const root = makeRepo({ ...hits("a"), "data/set.csv": pointer, "docs/lfs.md": `A pointer:\n${pointer}` });
  expect((await fromBothEngines(root)).notices).toEqual(naming("not-checked-out", "data/set.csv"));
  expect((await fromBothEngines(root, { globs: ["!*.csv"] })).notices).toEqual([]);
});

describe("a workspace of ignored clones", () => {
  const clones = ["api", "repos/web", "team/x/tool"];
  const root = commitAll(makeRepo({ ".gitignore": "/api\nrepos/\ntool\ndist\ntrees\n", README: "notes\n" }));
  writeTree(root, hits("dist/a", "node_modules/dep/a", ...clones.map((clone) => `${clone}/a`)));
  for (const clone of [...clones, "node_modules/dep"]) git(join(root, clone), "init", "-q");
  git(root, "worktree", "add", "-q", "trees/other");

  test("is explained everywhere, with a way to search it that works", async () => {
    const { said } = await askEverywhere(root);
    for (const text of Object.values(said)) expect(text).toContain(`ignored: ${clones.join(", ")};`);
    expect(said.command).toContain("--path api");
    expect(await found(root, { paths: clones })).toEqual(clones.map((clone) => `${clone}/a`));
  });

  test("names only what the request could have searched, and did not", async () => {
    const options = { pattern: "absent", paths: [".", "api"], deny: ["web"] };
    const [first] = (await fromBothEngines(root, options)).notices;
    expect([first]).toEqual(naming("ignored-repository", "team/x/tool"));
  });

  test("adds nothing to an answer with rows", async () => {
    expect((await fromBothEngines(root, { pattern: "notes" })).notices).toEqual([]);
  });
});

describe("a file that is not UTF-8", () => {
  const gbk = Buffer.from("// \xd6\xd0 hit\n", "latin1");
  const root = makeRepo({ "a.c": "// 中\n", "src/b.c": gbk, "src/c.c": "// other\n" });

  test("is named everywhere, beside the rows of a pattern that is not ASCII", async () => {
    const { files, said } = await askEverywhere(root, { pattern: "中" });
    expect(files).toEqual(["a.c"]);
    for (const text of Object.values(said)) expect(text).toMatch(/UTF-8: src\/b\.c; .*encoding/);
    expect(said.command).toContain("--encoding");
  });

  test.each(["\\p{Han}", "\\x{4e2d}", "中|absent"])("is named for the regex %s", async (pattern) => {
    const { notices } = await fromBothEngines(root, { pattern, regex: true });
    expect(notices).toEqual(naming("other-encoding", "src/b.c"));
  });

  test.each([{ pattern: "other" }, { pattern: ["中", "hit"] }, { pattern: "中", globs: ["a.c"] }])(
    "is not named for %j",
    async (options) => expect((await fromBothEngines(root, options)).notices).toEqual([]),
  );

  test("takes few bytes, however many there are", async () => {
    const many = makeRepo({
      a: "中\n",
      ...Object.fromEntries(numbered(40, (n) => `d/${n}`).map((name) => [name, gbk])),
    });
    const { notices } = await fromBothEngines(many, { pattern: "中" });
    expect(notices).toEqual(naming("other-encoding", "d/00, d/01, d/02, d/03, d/04 and others"));
  });

  test("is searched under its encoding's everyday name, everywhere", async () => {
    const { files, said } = await askEverywhere(root, { pattern: "中", encoding: "cp936" });
    expect({ files, notices: said.library }).toEqual({ files: ["src/b.c"], notices: "" });
  });

  test.each([
    ["中", "d6d0", ["CP936", "ms936", "936", "windows-936", "GB-2312", "euc_cn", "cp54936"]],
    ["中", "9286", ["cp932", "shiftjis", "Shift-JIS", "SJIS"]],
    ["中", "c3e6", ["eucjp", "euc_jp"]],
    ["中", "a4a4", ["cp950", "big-5", "big5hkscs"]],
    ["한", "c7d1", ["cp949", "uhc", "euckr", "ms949"]],
    ["ж", "e6", ["win1251", "windows1251", "cp-1251"]],
    ["ж", "d6", ["koi8r", "cp20866"]],
    ["é", "e9", ["latin-1", "latin_1", "ISO8859_1", "Windows 1252"]],
    ["é", "8e", ["macroman", "mac_roman"]],
    ["€", "a4", ["latin9", "iso8859_15"]],
    ["é", "e900", ["utf16", "utf16le", "utf_16_le", "ucs2", "cp1200"]],
    ["é", "c3a9", ["utf8", "utf_8", "utf-8-sig", "cp65001"]],
  ])("%s as %s is found under %j", async (pattern, bytes, names) => {
    const tree = makeRepo({ a: Buffer.from(bytes, "hex") });
    for (const encoding of names) expect(await found(tree, { pattern, encoding }), encoding).toEqual(["a"]);
  });
});
