/** Runs a program with no network, no environment but the one given, and nothing left running afterwards. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { makeTree, scratchFolder, type Tree } from "../../support/scratch.ts";

export interface Isolation {
  cwd: string;
  env: Record<string, string>;
  /** An administrator's settings, which only this program finds under /etc. */
  etc?: Tree;
}

const HOSTS_FOLDERS = ["claude-code", "codex", "gemini-cli"];

/** Shell commands that put `files` in the place of this machine's own agent settings. */
function replacingEtc(files: Tree): string {
  const [real, staged] = [scratchFolder(), makeTree(files)];
  for (const name of readdirSync("/etc")) {
    if (!HOSTS_FOLDERS.includes(name)) symlinkSync(join(real, name), join(staged, name));
  }
  return `mount --rbind /etc '${real}' && mount --bind '${staged}' /etc && `;
}

export async function runIsolated(command: string[], { cwd, env, etc }: Isolation) {
  if (Object.keys(networkInterfaces()).join() !== "lo") {
    throw new Error("a real host runs only where there is nothing but loopback: use `npm run test:hosts`");
  }
  const hasOwn = readdirSync("/etc").some((name) => HOSTS_FOLDERS.includes(name));
  // The shell stays, as the first process of the namespace, to reap the others. Its end is theirs.
  const script = `${etc || hasOwn ? replacingEtc(etc ?? {}) : ""}"$@"; exit`;
  const namespaces = ["--pid", "--fork", "--kill-child", "--mount-proc"];
  const child = spawn("unshare", [...namespaces, "sh", "-c", script, "sh", ...command], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 240_000,
    killSignal: "SIGKILL",
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status, output: stdout + stderr };
}
