/** Runs the configured commands as an agent would. Each throws if its command does not work. */
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { version } from "../../package.json";
import { messageOf } from "../errors.ts";
import { TOOL_NAMES } from "../mcp/names.ts";
import { readSettingsText } from "../settings/read.ts";
import type { ConfiguredHook } from "./claude-hooks.ts";
import type { Launch } from "./install.ts";

const TIMEOUT_MS = 15_000;

/** Claude Code runs commands with Git Bash on Windows, where a `bash` on the path is more often WSL's. */
function agentShell(): string {
  if (process.platform !== "win32") return "/bin/sh";
  const { CLAUDE_CODE_GIT_BASH_PATH, PATH = "" } = process.env;
  const withGit = PATH.split(delimiter).filter((folder) => existsSync(join(folder, "git.exe")));
  const gitBash = withGit.map((folder) => join(folder, "../bin/bash.exe")).find(existsSync);
  return CLAUDE_CODE_GIT_BASH_PATH ?? gitBash ?? "bash";
}

const inProject = (project: string, env?: Record<string, string>) => ({
  cwd: project,
  env: { ...process.env, CLAUDE_PROJECT_DIR: project, ...env },
});

/** The line of a program's complaint that says what is wrong, without Node's stack. */
function gist(stderr: string): string {
  return (/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim().split("\n")[0] ?? "").slice(0, 500);
}

/** With no `args`, `command` is for the shell. */
function tryProgram(
  project: string,
  command: string,
  args?: string[],
  input = "",
  env?: Record<string, string>,
): string {
  const run = spawnSync(command, args ?? [], {
    ...inProject(project, env),
    shell: !args && agentShell(),
    timeout: TIMEOUT_MS,
    input,
    encoding: "utf8",
  });
  if (run.status === 0) return run.stdout;
  throw new Error(
    `\`${command}\` failed: ${gist(run.stderr ?? "") || run.error?.message || `exit ${run.status}`}`,
  );
}

export function tryHook(project: string, { event, matcher, handler }: ConfiguredHook, envFile = ""): void {
  const payload = {
    hook_event_name: event,
    cwd: project,
    permission_mode: "default",
    tool_name: matcher === "PowerShell" ? matcher : "Bash",
    tool_input: { command: "repo-search text > file" },
  };
  const { command, args } = handler as { command: string; args?: string[] };
  const expected = event === "PreToolUse" ? '"permissionDecision":"ask"' : '"additionalContext"';
  if (
    !tryProgram(project, command, args, JSON.stringify(payload), { CLAUDE_ENV_FILE: envFile }).includes(
      expected,
    )
  ) {
    throw new Error(`\`${command}\` did not answer a ${event} event`);
  }
}

/** Runs `command` in a shell whose path the hook has extended. */
export function tryCommand(project: string, introducer: ConfiguredHook, command: string): void {
  const folder = mkdtempSync(join(tmpdir(), "repo-search-doctor-"));
  try {
    const envFile = join(folder, "env.sh");
    tryHook(project, introducer, envFile);
    tryProgram(project, `${readSettingsText(envFile)}${command}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Shakes hands, lists the tools and makes one real call. */
export async function tryServer(project: string, { command, args, env }: Launch): Promise<void> {
  const server = spawn(command, args, inProject(project, env));
  let complaint = "";
  server.on("error", (error) => (complaint += messageOf(error)));
  server.stderr.on("data", (chunk) => (complaint += chunk));
  // A server that has died is reported by its complaint.
  server.stdin.on("error", () => {});
  const closed = new Promise<{ done: true }>((resolve) => {
    server.on("close", () => resolve({ done: true }));
    setTimeout(resolve, TIMEOUT_MS, { done: true }).unref();
  });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();

  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  async function request(method: string, params: object) {
    send({ id: method, method, params });
    const line = await Promise.race([lines.next(), closed]);
    if (line.done) {
      await closed;
      throw new Error(`\`${command}\` gave no answer to ${method}: ${gist(complaint) || "it said nothing"}`);
    }
    const { result, error } = JSON.parse(line.value);
    if (!result || result.isError)
      throw new Error(`${method} failed: ${error?.message ?? result?.content[0].text}`);
    return result;
  }

  try {
    const clientInfo = { name: "repo-search doctor", version };
    await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    send({ method: "notifications/initialized" });
    const { tools }: { tools: { name: string }[] } = await request("tools/list", {});
    const missing = TOOL_NAMES.filter((name) => !tools.some((tool) => tool.name === name));
    if (missing.length > 0) throw new Error(`the server has no tool named ${missing.join(" or ")}`);
    await request("tools/call", { name: "files", arguments: { head_limit: 1 } });
  } finally {
    for (const stream of server.stdio) stream?.destroy();
    server.kill("SIGKILL");
  }
}
