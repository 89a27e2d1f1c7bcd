/** The built product, as users get it. */
import { type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** With no final separator, since on Windows a backslash would escape the quote after it. */
export const projectRoot = resolve(fileURLToPath(new URL("../..", import.meta.url)));

export const programs = {
  cli: join(projectRoot, "dist", "repo-search.cjs"),
  ctl: join(projectRoot, "dist", "repo-search-ctl.cjs"),
  hook: join(projectRoot, "dist", "repo-search-hook.cjs"),
  /** Absent on Windows. */
  launcher: join(projectRoot, "dist", "bin", "repo-search"),
  library: join(projectRoot, "dist", "index.cjs"),
};

export const library: typeof import("../../src/index.ts") = createRequire(import.meta.url)(programs.library);

export const onWindows = process.platform === "win32";
/** Wine has no junctions or streams, and cannot resolve a long path or a trailing dot. */
export const onWine = onWindows && "WINEPREFIX" in process.env;

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** `env` adds to the test's environment. */
export type RunOptions = Pick<SpawnSyncOptions, "cwd" | "env" | "input">;

const withEnvironment = (options: RunOptions) => ({
  ...options,
  env: { ...process.env, ...options.env },
  timeout: 50_000,
});

/** Runs Node on `args`, the first of which is usually one of `programs`. */
export function runNode(args: string[], options: RunOptions = {}): Run {
  const settings = { ...withEnvironment(options), encoding: "utf8", maxBuffer: 1 << 29 } as const;
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, settings);
  if (error) throw error;
  return { status, stdout, stderr };
}

/** As `runNode`, without blocking. Standard input is a pipe that stays open. */
export async function runNodeAsync(args: string[], options: Omit<RunOptions, "input"> = {}): Promise<Run> {
  const child = spawn(process.execPath, args, withEnvironment(options));
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status, stdout, stderr };
}

export const cli = (cwd: string, args: string[], options: RunOptions = {}) =>
  runNode([programs.cli, ...args], { cwd, ...options });

export const ctl = (cwd: string, args: string[], options: RunOptions = {}) =>
  runNode([programs.ctl, ...args], { cwd, ...options });

/** Runs the CLI with `--json`, and adds the parsed answer or error as `json`. */
export function cliJson(cwd: string, args: string[], options: RunOptions = {}) {
  const run = cli(cwd, ["--json", ...args], options);
  return { ...run, json: JSON.parse(run.stdout) };
}
