import { chmodSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { announce, createHostFolder, findHost, hostFolder } from "../../src/host/record.ts";
import {
  cliJson,
  ctl,
  makeRepo,
  onWindows,
  programs,
  runNodeAsync,
  scratchFolder,
} from "../support/index.ts";
import { isRunning, startHost } from "./support.ts";

const root = makeRepo({
  ".gitignore": "out\n",
  out: "hit\n",
  "src/a.py": "def é():\n  hit\n",
  "src/b": "x\nhit\n",
});

const index = (...args: string[]) => JSON.parse(ctl(root, ["index", ...args, "--json"]).stdout);
const engineIn = (cwd: string, env?: NodeJS.ProcessEnv) => cliJson(cwd, ["hit"], { env }).json.stats.engine;
const exitOf = (pid: number) => expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);

it("is never started by a search, and can be asked about when absent", () => {
  expect(engineIn(root)).toBe("scan");
  expect(index("status")).toEqual({ running: false, repositories: [] });
  expect(index("stop")).toEqual({ running: false, stopped: false });
  expect(index("rebuild").error).toMatchObject({ code: "host" });
});

it("starts, rebuilds and stops", async () => {
  const { pid } = startHost(join(root, "src"));
  expect(index("status")).toMatchObject({
    running: true,
    pid,
    repositories: [{ root, health: "ready", files: 3 }],
  });
  expect(index("rebuild", "--wait")).toMatchObject({ pid, repositories: [{ health: "ready" }] });
  expect(index("stop")).toEqual({ running: false, stopped: true, pid });
  await exitOf(pid);
  expect(readdirSync(hostFolder())).toEqual([]);
});

it("gives the scan's answer to each kind of query, from any folder", () => {
  startHost(root);
  const queries = [
    ["hit", "-C1", "--symbols"],
    ["-c", "hit"],
    ["--files"],
    ["hit", "--max=1"],
    ["absent"],
    ["x", "gone"],
  ];
  for (const args of queries) {
    for (const cwd of [root, join(root, "src")]) {
      const { stats, ...hosted } = cliJson(cwd, args).json;
      const { stats: scanStats, ...scanned } = cliJson(cwd, [...args, "--no-index"]).json;
      expect(hosted).toEqual(scanned);
      if (!hosted.error) expect([stats.engine, scanStats.engine]).toEqual(["index", "scan"]);
    }
  }
});

it("sees a write made just before", () => {
  const tree = makeRepo();
  startHost(tree);
  writeFileSync(join(tree, "new"), "hit\n");
  expect(cliJson(tree, ["-l", "hit"]).json).toMatchObject({ files: ["new"], stats: { engine: "index" } });
});

it("serves only the repositories started in it", () => {
  const other = makeRepo({ a: "hit\n" });
  const { pid } = startHost(root);
  expect(engineIn(other)).toBe("scan");
  expect(startHost(other).pid).toBe(pid);
  expect([engineIn(other), engineIn(root)]).toEqual(["index", "index"]);
});

it("is passed over by a client whose git settings differ", () => {
  startHost(root);
  expect(engineIn(root, { XDG_CONFIG_HOME: scratchFolder() })).toBe("scan");
  expect(engineIn(root, { GIT_CONFIG_COUNT: "0" })).toBe("scan");
  expect(engineIn(root, { XDG_CONFIG_HOME: `${process.env.HOME}/.config` })).toBe("index");
});

it("is one process after fifty starts at once", async () => {
  const start = () => runNodeAsync([programs.ctl, "index", "start", "--json"], { cwd: root });
  const runs = await Promise.all(Array.from({ length: 50 }, start));
  expect(new Set(runs.map(({ stdout }) => JSON.parse(stdout).pid))).toEqual(new Set([index("status").pid]));
  expect(readdirSync(hostFolder()).filter((name) => name.endsWith(".sock"))).toHaveLength(onWindows ? 0 : 1);
});

it("replaces a host of another version", async () => {
  const { pid } = startHost(root);
  announce({ ...(findHost() ?? expect.fail()), version: "0.0.0+0" });
  expect(engineIn(root)).toBe("scan");
  expect(startHost(root).pid).not.toBe(pid);
  await exitOf(pid);
});

it("starts although an earlier starter died holding the lock", () => {
  const lock = join(createHostFolder(), "starting");
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(startHost(root).repositories).toHaveLength(1);
});

it.skipIf(onWindows)("lives in a private folder, and is not used or started in any other", () => {
  startHost(root);
  expect(statSync(hostFolder()).mode & 0o777).toBe(0o700);
  chmodSync(hostFolder(), 0o777);
  const [engine, started] = [engineIn(root), index("start")];
  chmodSync(hostFolder(), 0o700);
  expect(engine).toBe("scan");
  expect(started.error.message).toContain("only you can enter");
});

it.skipIf(onWindows)("passes over a runtime folder whose path is too long for a socket", () => {
  const env = {
    XDG_RUNTIME_DIR: join(scratchFolder(), "x".repeat(100)),
    TMPDIR: process.env.XDG_RUNTIME_DIR,
  };
  expect(ctl(root, ["index", "start", "--wait"], { env }).status).toBe(0);
  expect(engineIn(root, env)).toBe("index");
});
