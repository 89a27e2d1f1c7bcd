import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { windowsNode, wine, wineEnv } from "../../scripts/release/runtimes.ts";
import { makeTree } from "../support/scratch.ts";
import { projectWithRelease } from "./support/registry.ts";
import { output, userEnv } from "./support/run.ts";
import { expectWorking } from "./support/working.ts";

const node = windowsNode();
const env = { ...userEnv, ...wineEnv, WINEPATH: dirname(node) };
const install = () => projectWithRelease("--os=win32", "--cpu=x64");

it("runs on Windows, under Wine", async () => {
  // Claude Code's hooks would need Git Bash.
  await expectWorking(await install(), { runtime: [wine, node], env, agent: "cursor" });
});

it("does not walk into a reparse point, which is how Wine shows a link to a folder", async () => {
  const project = await install();
  symlinkSync(makeTree({ "outside.txt": "needle" }), join(project, "src/link"));
  const cli = [wine, node, "node_modules/repo-search/dist/repo-search.cjs", "--json", "needle", "src"];
  expect(JSON.parse(await output(cli, project, env))).toMatchObject({
    matches: [{ file: "src/a.py" }],
    skipped: { symlinks: 1 },
  });
});
