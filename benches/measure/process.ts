import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

export interface Command {
  argv: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Pipes the output through `head`, which is how a tool without a cap of its own stops early. */
  head?: number | undefined;
  /** The exit codes that are not failures. */
  succeeds: number[];
}

export const SCRATCH = mkdtempSync(join(tmpdir(), "repo-search-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

const OUTPUT = join(SCRATCH, "output");
const INPUT = join(SCRATCH, "input");
const KILLED_BY_SIGPIPE = 128 + constants.signals.SIGPIPE;

/**
 * The wall time of one run, in ms. Bash holds the stopwatch, because forking this process takes longer the
 * more indexes it holds. Output goes to a file, because some tools stop early when they see /dev/null.
 */
export function timeCommand({ argv, cwd, env, input, head, succeeds }: Command): number {
  writeFileSync(INPUT, input ?? "");
  rmSync(OUTPUT, { force: true });
  const pipe = head === undefined ? "" : `| head -n ${head}`;
  const script = `i=$1 o=$2; shift 2; s=$EPOCHREALTIME; "$@" <"$i" ${pipe} >"$o"; echo $PIPESTATUS $s $EPOCHREALTIME`;
  const stdin = input === undefined ? "/dev/null" : INPUT;
  const run = spawnSync("bash", ["--norc", "-c", script, "bash", stdin, OUTPUT, ...argv], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  if (run.error) throw run.error;
  const [status = -1, start, end] = run.stdout.replaceAll(",", ".").split(" ").map(Number);
  if (!start || !end) throw new Error("timing needs bash 5 or later");
  const wasCutOff = head !== undefined && status === KILLED_BY_SIGPIPE;
  if (!wasCutOff && !succeeds.includes(status))
    throw new Error(`${argv[0]} exited with ${status}: ${run.stderr}`);
  return (end - start) * 1000;
}

export function runCommand(command: Command): { ms: number; output: string } {
  return { ms: timeCommand(command), output: readFileSync(OUTPUT, "utf8") };
}

/** Resident bytes that no file backs, so that mapped pages do not count. Linux only. */
export function anonymousMemory(pid: number): number {
  const kilobytes = /^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  return Number(kilobytes ?? 0) * 1024;
}

/** The highest `anonymousMemory` of a run, sampled every millisecond. */
export function peakMemory({ argv: [program = "", ...args], cwd, env, succeeds }: Command): Promise<number> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: "ignore" });
    let peak = 0;
    const sampler = setInterval(() => {
      if (child.pid) peak = Math.max(peak, anonymousMemory(child.pid));
    }, 1);
    child.on("error", reject).on("exit", (status) => {
      clearInterval(sampler);
      if (succeeds.includes(status ?? -1)) resolve(peak);
      else reject(new Error(`${program} exited with ${status}`));
    });
  });
}

export function nodeCommand(script: string, cwd: string): Command {
  return { argv: [process.execPath, "-e", script], cwd, succeeds: [0] };
}
