import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { type library, programs } from "../support/index.ts";

/** `FAULT_SEARCHES` makes a longer run. */
export const searchCount = (quick: number) => Number(process.env.FAULT_SEARCHES ?? quick);

export const TIME_LIMIT = process.env.FAULT_SEARCHES ? 900_000 : 50_000;

interface Tools {
  library: typeof library;
  libraryPath: string;
  require: NodeJS.Require;
  /** In bytes, on Linux. `maxRSS` would count the parent, from before the child was started. */
  peakMemory(): number;
}

/** It is sent as source text, so it can use nothing but its arguments and globals. */
type Task<Data, Answer> = (tools: Tools, data: Data) => Answer | Promise<Answer>;

function argsFor(data: unknown, task: string): string[] {
  const path = JSON.stringify(programs.library);
  const peakMemory = `() => 1024 * /VmHWM:\\s+(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"))[1]`;
  const tools = `{ library: require(${path}), libraryPath: ${path}, require, peakMemory: ${peakMemory} }`;
  const call = `Promise.resolve((${task})(${tools}, ${JSON.stringify(data)}))`;
  return ["--expose-gc", "-e", `${call}.then((answer) => console.log(JSON.stringify(answer)))`];
}

/** Runs `task` in a process of its own, started through `wrapper`. Fails if that crashes, hangs or does not exit. */
export async function inChild<Data, Answer>(data: Data, task: Task<Data, Answer>, wrapper: string[] = []) {
  const [program, ...args] = [...wrapper, process.execPath, ...argsFor(data, String(task))] as [
    string,
    ...string[],
  ];
  const { stdout } = await promisify(execFile)(program, args, { timeout: TIME_LIMIT, killSignal: "SIGKILL" });
  return JSON.parse(stdout) as Answer;
}

/** Repeats `task` in another process, from its first round until the test ends. It must not fail. */
export async function keepRunning<Data>(data: Data, task: Task<Data, void>): Promise<void> {
  const loop = `(tools, data) => {
    const parent = process.ppid;
    for (let round = 0; process.kill(parent, 0); round++) {
      (${task})(tools, data);
      if (round === 0) require("node:fs").writeSync(1, "started");
    }
  }`;
  const child = spawn(process.execPath, argsFor(data, loop), { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    const stoppedEarly = child.exitCode !== null;
    child.kill("SIGKILL");
    await exited;
    if (stoppedEarly) throw new Error("the process that makes the faults stopped early");
  });
  await Promise.race([once(child.stdout, "data"), exited]);
}
