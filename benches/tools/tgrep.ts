import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, runCommand, SCRATCH } from "../measure/process.ts";

const program = process.env.TGREP || "tgrep";

/** Its client's way to search for a literal. */
export type Tgrep = (pattern: string) => Command;

/** Calls `use` once a tgrep server has indexed `root`, or with nothing if tgrep is not installed. */
export async function withTgrep<T>(root: string, use: (tgrep?: Tgrep) => Promise<T>): Promise<T> {
  if (spawnSync(program, ["--version"]).status !== 0) return use();
  const index = `--index-path=${mkdtempSync(join(SCRATCH, "tgrep-"))}`;
  const command = (...args: string[]) => ({
    argv: [program, ...args, ".", index],
    cwd: root,
    succeeds: [0, 1],
  });
  runCommand(command("index"));
  const server = spawn(program, ["serve", ".", index], { cwd: root, stdio: "ignore" });
  const ended = once(server, "exit");
  const stop = () => server.kill();
  process.prependListener("exit", stop);
  try {
    while (!/Indexing: +complete/.test(runCommand(command("status")).output)) {
      if (server.exitCode !== null) throw new Error(`tgrep serve exited with ${server.exitCode}`);
      await sleep(100);
    }
    return await use((pattern) => command("--fixed-strings", "--line-number", pattern));
  } finally {
    process.off("exit", stop);
    stop();
    await ended;
  }
}

/** Its rows, as `file:line`. */
export const tgrepKeys = (command: Command) =>
  Array.from(runCommand(command).output.matchAll(/^(?:\.\/)?(.*?:\d+):/gm), ([, key = ""]) => key);
