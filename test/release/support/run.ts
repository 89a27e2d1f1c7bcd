import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { removeScratch, scratchFolder } from "../../support/scratch.ts";

afterAll(removeScratch);

/** A user with Node and the system's own programs: no Rust, no settings. */
export const userEnv: NodeJS.ProcessEnv = {
  HOME: scratchFolder(),
  XDG_RUNTIME_DIR: scratchFolder(),
  PATH: process.env.PATH?.split(":")
    .filter((folder) => !existsSync(join(folder, "cargo")) && !folder.includes("node_modules"))
    .join(":"),
};

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Output goes through files, because Node under Wine cannot write to a Unix pipe. */
export async function run(command: string[], cwd: string, env = userEnv): Promise<Outcome> {
  const [program = "", ...args] = command;
  const folder = scratchFolder();
  const files = ["stdout", "stderr"].map((name) => join(folder, name));
  const descriptors = files.map((file) => openSync(file, "w"));
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", ...descriptors] });
  for (const descriptor of descriptors) closeSync(descriptor);
  const [status] = await once(child, "exit");
  const [stdout = "", stderr = ""] = files.map((file) => readFileSync(file, "utf8"));
  return { status, stdout, stderr };
}

/** The output of a command that must succeed. */
export async function output(command: string[], cwd: string, env = userEnv): Promise<string> {
  const { status, stdout, stderr } = await run(command, cwd, env);
  expect(status, `${command.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
