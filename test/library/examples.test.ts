import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { makeRepo, onWindows, projectRoot, runNode } from "../support/index.ts";

const example = (name: string, cwd: string, input?: string) =>
  runNode([join(projectRoot, "examples", name)], { cwd, input });

it("find-as-you-type shows the latest search, with its matches marked", () => {
  const cwd = makeRepo({ "a.ts": "const störe = new Store(store);\nstop();\n" });
  const { status, stdout, stderr } = example("find-as-you-type.mjs", cwd, "s\nst\nsto\n\nstore\n");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toBe("# store\na.ts:1: const störe = new [Store]([store]);\n");
});

it("ci-check passes a clean tree and names each finding in another", () => {
  const clean = { "a.test.ts": 'it("works");\n', "notes.md": "it.only(\n" };
  expect(example("ci-check.mjs", makeRepo(clean))).toEqual({ status: 0, stdout: "", stderr: "" });
  const cwd = makeRepo({
    ...clean,
    "b.js": "  debugger;\r\nit.only('x');\r\n",
    c: `${"<".repeat(7)} HEAD\n`,
  });
  expect(example("ci-check.mjs", cwd)).toMatchObject({
    status: 1,
    stdout: "c:1:1: a merge conflict\nb.js:2:1: a focused test\nb.js:1:1: a debugger statement\n",
  });
});

it.skipIf(onWindows)("ci-check does not pass a tree that it could not search in full", () => {
  const cwd = makeRepo({ "huge.js": "text\n".repeat(10_000) });
  truncateSync(join(cwd, "huge.js"), 2 ** 30 + 1);
  expect(example("ci-check.mjs", cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("incomplete"),
  });
});
