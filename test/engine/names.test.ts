/** Globs and paths as people type them, against names as they are really stored. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { askEverywhere, fromBothEngines } from "../support/everywhere.ts";
import { library, makeRepo, makeTree, onWindows } from "../support/index.ts";
import { filesOf, find, found, hits, listed, onLinux } from "./helpers.ts";

describe("a name that looks like glob syntax", () => {
  const names = [
    "app/(shop)/[...slug]/page.tsx",
    "app/[[...all]]/page.tsx",
    "app/[id]/page.tsx",
    "app/[id]/route.js",
    "app/[user-id].vue",
    "app/x/page.tsx",
    "src/{a,b}/c.py",
    "{{cookiecutter.name}}/setup.py",
  ];
  const root = makeRepo(hits(...names));

  test("is found everywhere", async () => {
    expect((await askEverywhere(root, { globs: ["app/[id]/*.tsx"] })).files).toEqual(["app/[id]/page.tsx"]);
  });

  test.each(names)("%s selects itself", async (name) => {
    expect(await listed(root, { globs: [name] })).toEqual([name]);
    expect(await listed(root, { iglobs: [name.toUpperCase()] })).toEqual([name]);
    expect(await listed(root, { globs: [`!${name}`] })).toEqual(names.filter((other) => other !== name));
  });

  test.each([
    ["app/[wx]/*.tsx", ["app/x/page.tsx"]],
    ["app/[id]/*.[jt]s", ["app/[id]/route.js"]],
    ["**/{[id],x}/*.tsx", ["app/[id]/page.tsx", "app/x/page.tsx"]],
    ["app/\\[id\\]/*.js", ["app/[id]/route.js"]],
    ["app/[[]id]/*.js", ["app/[id]/route.js"]],
  ])("leaves the syntax of %s working", async (glob, files) => {
    expect(await listed(root, { globs: [glob] })).toEqual(files);
  });
});

describe("a glob as people type it", () => {
  const root = makeRepo(hits("My Notes/a, b.md", "a.ts", "b.tsx", "c.js", "src/a.ts", "src/ui/b.ts"));
  const typescript = ["a.ts", "b.tsx", "src/a.ts", "src/ui/b.ts"];

  test.each([
    [{ globs: ["*.{ts, tsx}"] }, typescript],
    [{ globs: [`${root}/src/*.ts`] }, ["src/a.ts"]],
    [{ globs: ["ui/*.ts"], paths: ["src"] }, ["src/ui/b.ts"]],
    [{ globs: ["My Notes/*.md"] }, ["My Notes/a, b.md"]],
  ])("%j works everywhere", async (question, files) => {
    expect((await askEverywhere(root, question)).files).toEqual(files);
  });

  test.each([
    "*.{ ts , tsx }",
    "*.{ts|tsx}",
    "*.ts{,x}",
    "*.ts?(x)",
    "*.@(ts|tsx)",
    "*.(ts|tsx)",
    "*.ts,*.tsx",
    "*.ts *.tsx",
    "*.ts|*.tsx",
    "{*.ts, *.tsx}",
    " *.ts* ",
    "'*.ts*'",
    "./**.ts*",
  ])("%s", async (glob) => {
    expect(await listed(root, { globs: [glob] })).toEqual(typescript);
    expect(await listed(root, { globs: [`!${glob}`] })).toEqual(["My Notes/a, b.md", "c.js"]);
  });

  test.each([
    ["src/", ["src/a.ts", "src/ui/b.ts"]],
    ["ui/", ["src/ui/b.ts"]],
    ["src//ui/./*", ["src/ui/b.ts"]],
    ["a, b.md", ["My Notes/a, b.md"]],
  ])("%s selects %j", async (glob, files) => {
    expect(await listed(root, { globs: [glob] })).toEqual(files);
  });

  test.each([
    [{ globs: ["src/*.ts"], paths: ["src"] }, ["src/a.ts"]],
    [{ globs: ["!ui/**"], paths: ["src"] }, ["src/a.ts"]],
    [{ globs: ["ui/*.ts"], paths: [".", "src"] }, ["src/ui/b.ts"]],
    [{ globs: ["ui/*.ts"] }, []],
    [{ globs: [`${root}/*.ts`], paths: [".", "src"] }, ["a.ts"]],
    [{ globs: ["*.ts", `!${root}/src/**`] }, ["a.ts"]],
    [{ iglobs: [`${root}/SRC/*.TS`] }, ["src/a.ts"]],
  ])("%j starts where it says", async (options, files) => {
    expect(filesOf(await fromBothEngines(root, options))).toEqual(files);
  });

  test("may start above the working directory", async () => {
    for (const glob of [`${root}/**/a.ts`, "../**/a.ts"]) {
      expect(await found(join(root, "src"), { globs: [glob], paths: [".."] })).toEqual(["../a.ts", "a.ts"]);
    }
  });

  test.skipIf(onWindows)("may spell the root through a link, or with brackets in it", async () => {
    const outer = makeTree(hits("[x] {y}/src/a.ts"));
    symlinkSync("[x] {y}", join(outer, "link"));
    for (const name of ["[x] {y}", "link"]) {
      expect(await listed(join(outer, "[x] {y}"), { globs: [`${outer}/${name}/src/*`] })).toEqual([
        "src/a.ts",
      ]);
    }
  });
});

describe("a name that differs invisibly from the typed one", () => {
  const pairs = [
    ["café.md".normalize("NFD"), "café.md"],
    ["résumé.md", "résumé.md".normalize("NFD")],
    [`${"한글".normalize("NFD")}/é.md`, `한글/${"é".normalize("NFD")}.md`],
    ["Shot 9.41\u202FAM.txt", "Shot 9.41 AM.txt"],
    ["a b.txt", "a\u00A0b.txt"],
    ["Ann’s\u200B.txt", "Ann's.txt"],
  ] as const;
  const root = makeRepo(hits(...pairs.map(([stored]) => stored)));

  test("is found everywhere", async () => {
    const [[stored, typed]] = pairs;
    expect((await askEverywhere(root, { globs: [typed] })).files).toEqual([stored]);
    expect((await askEverywhere(root, { paths: [typed] })).files).toEqual([stored]);
  });

  test.each(pairs)("%s", async (stored, typed) => {
    for (const options of [{ globs: [typed] }, { iglobs: [typed.toUpperCase()] }, { paths: [typed] }]) {
      expect(await found(root, options)).toEqual([stored]);
    }
    const { results } = await library.inventory({ root, paths: [join(root, typed)], contents: true });
    expect(results).toMatchObject([{ path: stored, contents: "hit\n" }]);
  });

  test("stays denied under either spelling", async () => {
    for (const [stored, typed] of pairs.slice(0, 2)) {
      expect(await found(root, { deny: [typed] })).not.toContain(stored);
      await expect(find(root, { deny: [stored], paths: [typed] })).rejects.toMatchObject({ code: "denied" });
    }
  });

  test.skipIf(!onLinux)("gives way to a path that exists as typed", async () => {
    const both = makeRepo(hits(...pairs[0]));
    for (const path of pairs[0]) expect(await found(both, { paths: [path] })).toEqual([path]);
  });
});
