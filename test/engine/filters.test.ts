import { join } from "node:path";
import { expect, test } from "vitest";
import type { Query } from "../../benches/tools/query.ts";
import { makeRepo, makeTree } from "../support/index.ts";
import { find, found, hits, listed } from "./helpers.ts";
import { ripgrepFiles } from "./oracles/ripgrep.ts";

const project = makeTree(
  hits(
    ".env",
    ".github/workflows/t.yml",
    "Makefile",
    "a.js",
    "a.ts",
    "app/ci/a.yml",
    "src/b.rs",
    "src/b.test.ts",
    "src/deep/c.ts",
    "src/deep/.d",
  ),
);

test.each<Omit<Query, "mode">>([
  { globs: ["*.ts"] },
  { globs: ["*.{js,rs}"] },
  { globs: ["*.ts", "!*.test.ts"] },
  { globs: ["!*.test.ts", "*.ts"] },
  { globs: ["!src"] },
  { globs: ["!deep/"] },
  { globs: ["!src/**"] },
  { globs: ["src/*"] },
  { globs: ["src/**/*.ts"] },
  { globs: ["src/deep/c.ts", "/app/*/a.yml"] },
  { globs: ["src/deep/*", "*.js"] },
  { globs: ["src/{deep/c,b.test}.ts"] },
  { globs: ["/a.*"] },
  { globs: ["**/ci/*.yml"] },
  { globs: [".github/**"] },
  { types: ["ts"] },
  { types: ["make", "rust"] },
  { typesNot: ["ts", "yaml"] },
  { types: ["ts"], globs: ["!deep"] },
  { noHidden: true },
  { maxDepth: 1 },
  { maxDepth: 2, types: ["ts"] },
])("%j selects what ripgrep selects", async (query) => {
  const expected = ripgrepFiles(project, query);
  expect(expected).not.toEqual([]);
  expect(await listed(project, query)).toEqual(expected);
  expect(await found(project, query)).toEqual(expected);
});

test("a glob never brings back an ignored file", async () => {
  const root = makeRepo({ ".gitignore": ".env\n", ...hits(".env", "a.js") });
  expect(await found(root, { globs: ["*.*"] })).toEqual(["a.js"]);
});

test("a glob and a type must both select a file", async () => {
  expect(await found(project, { globs: ["src/**"], types: ["rust"] })).toEqual(["src/b.rs"]);
});

test("a glob with a slash is anchored at the root, and says so when it selects nothing", async () => {
  const result = await find(project, { globs: ["ci/*.yml"] });
  expect(result).toMatchObject({ matches: [], notices: [{ code: "no-file-selected" }] });
  const repo = makeRepo(hits("app/ci/a.yml"));
  expect(await found(join(repo, "app"), { globs: ["ci/*.yml"] })).toEqual(["ci/a.yml"]);
});

test("folders in which no glob can select a file are not walked", async () => {
  const root = makeRepo(hits("app/ci/a.yml", "app/lib/b", "app/lib/c", "other/d", "other/e"));
  const expected = { matches: [{ file: "ci/a.yml" }], scanned: 3 };
  expect(await find(join(root, "app"), { globs: ["ci/*.yml"] })).toMatchObject(expected);
  expect(await found(join(root, "app/lib"), { globs: ["../ci/*"], paths: ["../.."] })).toEqual([
    "../ci/a.yml",
  ]);
  expect(await found(join(root, "app"), { globs: ["lib/b"], paths: [".."] })).toEqual(["lib/b"]);
});

test("filters that select a file with no match raise no notice", async () => {
  expect((await find(project, { pattern: "absent", globs: ["*.ts"] })).notices).toEqual([]);
});

test("a named file passes globs, types and noHidden", async () => {
  const options = { paths: [".env", "a.js", "src"], globs: ["*.rs"], types: ["rust"], noHidden: true };
  expect(await found(project, options)).toEqual([".env", "a.js", "src/b.rs"]);
});

test("maxDepth counts from each target", async () => {
  expect(await found(project, { paths: ["src", "app/ci"], maxDepth: 1 })).toEqual([
    "app/ci/a.yml",
    "src/b.rs",
    "src/b.test.ts",
  ]);
  expect(await found(project, { paths: ["a.js", "src"], maxDepth: 0 })).toEqual(["a.js"]);
});

test.each([{ types: ["nope"] }, { typesNot: ["nope"] }, { globs: ["{nope"] }])(
  "%j is refused by name",
  async (options) => {
    await expect(find(project, options)).rejects.toMatchObject({
      code: "usage",
      message: expect.stringContaining("nope"),
    });
  },
);

test("an extension of a known type stands for the files that have it", async () => {
  const root = makeRepo(hits("a.rs", "b.ts", "c.tsx", "d.yml"));
  expect(await found(root, { types: ["rs", "tsx"] })).toEqual(["a.rs", "c.tsx"]);
  expect(await found(root, { typesNot: ["yml", "rs"] })).toEqual(["b.ts", "c.tsx"]);
});
