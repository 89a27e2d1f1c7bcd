import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { launcherSocket } from "../../src/host/record.ts";
import { cli, ctl, makeRepo, makeTree, onWindows, programs, scratchFolder } from "../support/index.ts";
import { run, startHost, WITHOUT_NODE } from "./support.ts";

const ROWS = 50_000;
const root = makeRepo({
  ".claude/settings.json": '{"permissions":{"deny":["Read(./keys/**)"]}}',
  "keys/k": "hit\n",
  "src/a.py": "def é():\n  hit \x1b[2J 中\n",
  "src/b c": "x\nhit\n",
  many: "row and enough text to fill a pipe many times over\n".repeat(ROWS),
});

const launch = (args: string[], options: Parameters<typeof run>[1] = {}) =>
  run([programs.launcher, ...args], { cwd: root, ...options });

const start = (...args: string[]) =>
  spawn(programs.launcher, args, { cwd: root, env: { ...process.env, ...WITHOUT_NODE } });

describe.skipIf(onWindows)("the launcher", () => {
  const answered = [
    ["hit"],
    ["hit", "-C1", "--symbols", "--color=always", "--heading"],
    ["-c", "hit"],
    ["-l0", "hit"],
    ["--files"],
    ["hit", "--max=1"],
    ["中"],
    ["-e", "x\nhit", "-e", "a=b"],
    ["absent"],
    ["-q", "absent"],
    ["--inventory", "--contents", "gone", "."],
    ["row", "--max", `${ROWS}`],
    ["-o", "h.t|row\\|x"],
    ["--def", "é"],
    ["--uses", "hit"],
    ["--outline", "."],
    ["--rank", "hit text"],
    ["--files", "--fuzzy", "apy"],
    ["--version"],
    ["--help"],
  ];
  const failing = [
    [],
    [""],
    ["hit", "gone"],
    ["hit", join(root, "keys")],
    ["--regex", "(", "--json"],
    ["--nonsense"],
  ];

  it("has the host give the Node program's output and exit code, with no Node", () => {
    startHost(root);
    for (const cwd of [root, join(root, "src")]) {
      for (const args of answered) {
        expect(launch(args, { cwd, env: WITHOUT_NODE }), `${args}`).toEqual(
          cli(cwd, [...args, "--no-index"]),
        );
      }
    }
  });

  it("fails as the Node program does", () => {
    startHost(root);
    for (const args of failing) expect(launch(args), `${args}`).toEqual(cli(root, args));
  });

  it("becomes the Node program with no host, outside the host's repositories, or when told to scan", () => {
    const engineOf = (cwd: string, args: string[] = [], env = {}) =>
      JSON.parse(launch(["--json", "hit", ...args], { cwd, env }).stdout).stats.engine;
    expect(engineOf(root)).toBe("scan");
    startHost(root);
    expect(engineOf(root)).toBe("index");
    expect(engineOf(root, ["--no-index"])).toBe("scan");
    expect(engineOf(root, [], { GIT_CONFIG_COUNT: "0" })).toBe("scan");
    expect(engineOf(makeRepo({ a: "hit\n" }))).toBe("scan");
  });

  it("leaves its standard input to the Node program", () => {
    startHost(root);
    const { stdout } = launch(["--json", "-l", "--pattern-file", "-"], { input: "x\nhit\n" });
    expect(JSON.parse(stdout)).toMatchObject({ files: ["src/b c"], stats: { engine: "index" } });
  });

  it("tells input that it would pass over from a pipe that stays silent", async () => {
    startHost(root);
    expect(run(["sh", "-c", '"$0" hit < many', programs.launcher], { cwd: root }).status).toBe(2);
    expect(await text(start("hit").stdout)).toContain("not standard input");
  });

  it("is answered by its own environment, not the host's", () => {
    startHost(root);
    const temp = makeTree({ pattern: "hit" });
    const list = (env: NodeJS.ProcessEnv) =>
      launch(["-l", "--pattern-file", join(temp, "pattern")], {
        env: { ...WITHOUT_NODE, TMPDIR: temp, ...env },
      });
    const settings = makeTree({ "settings.json": '{"permissions":{"deny":["Read(*.py)"]}}' });
    expect(list({ CLAUDE_CONFIG_DIR: settings }).stdout).toBe("src/b c\n");
    expect(list({}).stdout).toBe("src/a.py\nsrc/b c\n");
    expect(list({ TMPDIR: scratchFolder() }).status).toBe(1);
  });

  it("sees a file and a deny rule that were written just before", () => {
    const tree = makeRepo({ ".claude/settings.json": "{}" });
    startHost(tree);
    const list = () => launch(["-l", "hit"], { cwd: tree, env: WITHOUT_NODE }).stdout;
    for (const denied of ["a", "b", "a"]) {
      for (const name of ["a", "b"]) writeFileSync(join(tree, name), "hit\n");
      writeFileSync(join(tree, ".claude/settings.json"), `{"permissions":{"deny":["Read(./${denied})"]}}`);
      expect(list()).toBe(denied === "a" ? "b\n" : "a\n");
    }
  });

  it("says under --debug why the host gave no answer", () => {
    expect(launch(["hit", "--debug"]).stderr).toContain("no index host is up");
    startHost(root);
    expect(launch(["hit", "--debug"], { env: { GIT_CONFIG_COUNT: "0" } }).stderr).toContain(
      "GIT_CONFIG variables",
    );
  });

  it("is not held up by a connection that sends nothing, or nonsense", async () => {
    startHost(root);
    const payloads = [
      Buffer.alloc(0),
      Buffer.of(9, 0),
      Buffer.alloc(4),
      Buffer.alloc(4, 0xff),
      Buffer.of(1, 0, 0, 0, 65),
    ];
    const sockets = payloads.map(() => connect(launcherSocket()).on("error", () => {}));
    await Promise.all(
      sockets.map((socket, at) => new Promise((sent) => socket.write(payloads[at] ?? "", sent))),
    );
    expect(launch(["hit"], { env: WITHOUT_NODE }).status).toBe(0);
    for (const socket of sockets) socket.destroy();
  });

  it("finds the host wherever the environment puts it", () => {
    const base = process.env.XDG_RUNTIME_DIR;
    for (const env of [
      { HOME: join(scratchFolder(), "hôme 😀"), XDG_RUNTIME_DIR: `${base}/` },
      { HOME: undefined },
      { XDG_RUNTIME_DIR: `/${"x".repeat(56)}`, TMPDIR: base },
      { XDG_RUNTIME_DIR: "relative", TMPDIR: base },
    ]) {
      ctl(root, ["index", "start"], { env });
      const { status } = launch(["hit"], { env: { ...env, ...WITHOUT_NODE } });
      ctl(root, ["index", "stop"], { env });
      expect(status, JSON.stringify(env)).toBe(0);
    }
  });

  it("ends quietly when the reader goes away", async () => {
    startHost(root);
    const child = start("row", "--max", `${ROWS}`);
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  });

  it("loses nothing to a slow reader, and holds up no other client", async () => {
    startHost(root);
    const child = start("row", "--max", `${ROWS}`);
    await once(child.stdout, "readable");
    await sleep(1200);
    expect(launch(["hit"], { env: WITHOUT_NODE }).status).toBe(0);
    expect((await text(child.stdout)).match(/^many:/gm)).toHaveLength(ROWS);
  });

  it("says so if the host dies in mid-answer", async () => {
    const { pid } = startHost(root);
    const child = start("row", "--max", `${ROWS}`);
    await once(child.stdout, "readable");
    process.kill(pid, "SIGKILL");
    const [stderr, [status]] = await Promise.all([
      text(child.stderr),
      once(child, "close"),
      text(child.stdout),
    ]);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("in mid-answer") });
  });

  it.each(["SIGKILL", "SIGSTOP"])("passes over a host that got %s", (signal) => {
    const { pid } = startHost(root);
    process.kill(pid, signal);
    const answer = launch(["hit"]);
    if (signal === "SIGSTOP") process.kill(pid, "SIGCONT");
    expect(answer).toEqual(cli(root, ["hit", "--no-index"]));
  });

  it("finds the Node program through a link and from a platform package, and else says why not", () => {
    const project = makeTree({ "node_modules/repo-search/dist/repo-search.cjs": 'console.log("installed")' });
    const [linked, packed, lost] = [
      join(scratchFolder(), "rs"),
      join(project, "node_modules/.store/node_modules/repo-search-platform/bin/repo-search"),
      join(scratchFolder(), "a/b/repo-search"),
    ];
    symlinkSync(programs.launcher, linked);
    for (const copy of [packed, lost]) cpSync(programs.launcher, copy);
    expect(run([linked, "hit"], { cwd: root })).toEqual(cli(root, ["hit"]));
    expect(run([packed], { cwd: root }).stdout).toBe("installed\n");
    expect(run([lost], { cwd: root })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Link to"),
    });
    expect(launch(["hit"], { env: WITHOUT_NODE }).stderr).toContain("cannot run /nonexistent/node");
  });
});
