import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { makeRepo } from "../../support/scratch.ts";
import { output, userEnv } from "./run.ts";

/** Someone's project, about to get repo-search. */
export function makeProject(): string {
  return makeRepo({
    "package.json": '{ "private": true }\n',
    ".gitignore": "*.log\n",
    "src/a.py": "def find():\n    return 'needle'\n",
    "src/ignored.log": "needle\n",
    "exercise.mjs": readFileSync(new URL("exercise.mjs", import.meta.url)),
  });
}

export interface Use {
  /** The command that runs a script. */
  runtime?: string[];
  /** The command that runs one of the package's programs. By default, its script in the project. */
  program?: (name: string) => string[];
  env?: NodeJS.ProcessEnv;
  /** The agent whose set-up `doctor` tries. */
  agent?: string;
}

/** Runs `import`, `require`, the CLI, the index host and `doctor` on an install. */
export async function expectWorking(project: string, use: Use = {}): Promise<void> {
  const { runtime = ["node"], env = userEnv, agent = "claude" } = use;
  const { program = (name) => [...runtime, `node_modules/repo-search/dist/${name}.cjs`] } = use;
  const search = async () =>
    JSON.parse(await output([...program("repo-search"), "--json", "needle", "src"], project, env));
  const ctl = (...args: string[]) => output([...program("repo-search-ctl"), ...args], project, env);

  expect(JSON.parse(await output([...runtime, "exercise.mjs"], project, env))).toEqual({
    workerExit: 0,
    imported: ["src/a.py:2"],
    symbol: "find",
    required: ["src/a.py:2"],
    fresh: ["src/a.py:2", "src/new.txt:1"],
    engine: "index",
  });
  rmSync(join(project, "src/new.txt"));

  const scanned = await search();
  expect(scanned).toMatchObject({ matches: [{ file: "src/a.py", line: 2 }], incomplete: null });
  await ctl("index", "start");
  try {
    const hosted = { matches: scanned.matches, stats: { engine: "index" } };
    await expect.poll(search, { timeout: 60_000 }).toMatchObject(hosted);
  } finally {
    await ctl("index", "stop");
  }

  await ctl("init", "--agent", agent, "--apply");
  await ctl("doctor");
}
