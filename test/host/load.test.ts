/** Slow queries would take minutes here, so each test ends only if the host lets go of them. */
import { type ChildProcess, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { onLinux, SLOW_REGEX, slowText } from "../engine/helpers.ts";
import { cliJson, ctl, makeRepo, programs } from "../support/index.ts";
import {
  afterGreeting,
  heartbeat,
  isRunning,
  searchJson,
  standIn,
  startHost,
  WITHOUT_NODE,
} from "./support.ts";

const root = makeRepo({ a: "hit\n", slow: slowText(4096) });
const SLOW = ["--regex", SLOW_REGEX];
const SOON = { timeout: 20_000 };

/** In clock ticks. */
function processorTime(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return Number(user) + Number(system);
}

async function isBusy(pid: number): Promise<boolean> {
  const before = processorTime(pid);
  await sleep(300);
  return processorTime(pid) > before + 1;
}

describe.runIf(onLinux).each([
  ["the launcher", [programs.launcher]],
  ["the Node program", [process.execPath, programs.cli]],
])("with slow queries from %s, the host", (_, [program = "", ...args]) => {
  async function busyHost(count: number): Promise<{ pid: number; clients: ChildProcess[] }> {
    const { pid } = startHost(root);
    const start = () =>
      spawn(program, [...args, ...SLOW, "--timeout=600000"], { cwd: root, stdio: "ignore" });
    const clients = Array.from({ length: count }, start);
    onTestFinished(() => {
      for (const client of clients) client.kill("SIGKILL");
    });
    await expect.poll(() => isBusy(pid), SOON).toBe(true);
    return { pid, clients };
  }

  it("answers a small query from its index", async () => {
    await busyHost(3);
    const { json } = cliJson(root, ["-l", "hit", "a", "--timeout=3000"]);
    expect(json).toMatchObject({ files: ["a"], incomplete: null, stats: { engine: "index" } });
  });

  it("exits when it is stopped", async () => {
    const { pid } = await busyHost(1);
    ctl(root, ["index", "stop"]);
    await expect.poll(() => isRunning(pid), SOON).toBe(false);
  });

  it("stops the work of a client that has gone", async () => {
    const { pid, clients } = await busyHost(1);
    clients[0]?.kill("SIGKILL");
    await expect.poll(() => isBusy(pid), SOON).toBe(false);
  });
});

it.runIf(onLinux)("gives the launcher rows as they are found", async () => {
  startHost(root);
  const args = ["--regex", `hit|${SLOW_REGEX}`, "--timeout=600000", "--vimgrep", "."];
  const client = spawn(programs.launcher, args, { cwd: root, env: { ...process.env, ...WITHOUT_NODE } });
  onTestFinished(() => void client.kill("SIGKILL"));
  let output = "";
  client.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output, SOON).toContain("a:1:1:hit");
});

it("leaves a scan only the time that the host has not used", async () => {
  await standIn(afterGreeting(heartbeat));
  const { incomplete, stats } = await searchJson(root, [...SLOW, "--timeout=4000"]);
  expect(incomplete).toMatchObject({ bound: "timeout" });
  // The scan's own clock, which a second deadline would bring to 4,000.
  expect(stats).toMatchObject({ engine: "scan", ms: expect.toSatisfy((ms) => ms < 3000) });
});
