import { join } from "node:path";
import { expect, test } from "vitest";
import { BINARY, hits } from "../engine/helpers.ts";
import { cli, makeRepo } from "../support/index.ts";

const root = makeRepo({
  ".gitignore": "# built\n*.log\n",
  "src/.ignore": "old.ts\n",
  "blob.ts": BINARY,
  ...hits("a.ts", "a.log", "a.md", "src/old.ts", "node_modules/x"),
});

test.each([
  ["--debug", ["--debug"], {}],
  ["REPO_SEARCH_DEBUG", [], { REPO_SEARCH_DEBUG: "1" }],
])("%s says which engine ran, and which rule left each path out", (_, flags, env) => {
  const args = ["hit", "-g", "!*.md"];
  const { stdout, stderr } = cli(root, [...args, ...flags], { env });
  expect(stdout).toBe(cli(root, args).stdout);
  expect(stderr.split("\n")).toEqual(
    expect.arrayContaining([
      "repo-search: engine: scan, as there is no index",
      `repo-search: left out a.log: \`*.log\` at ${join(root, ".gitignore")}:2`,
      `repo-search: left out src/old.ts: \`old.ts\` in ${join(root, "src/.ignore")}`,
      "repo-search: left out node_modules: untracked, and named as a tool's cache",
      "repo-search: left out a.md: a glob, a type or being hidden",
      "repo-search: left out blob.ts: binary",
    ]),
  );
});
