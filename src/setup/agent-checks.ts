/** `doctor`'s checks of what `init` sets up. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AGENTS, type Agent } from "../agent-hosts.ts";
import { messageOf } from "../errors.ts";
import { type Check, check } from "./check.ts";
import { checkClaude } from "./claude-checks.ts";
import { configuredHooks, isGuard } from "./claude-hooks.ts";
import { marketplaceIn, PLUGIN_SWITCH } from "./claude-plugin.ts";
import { CLAUDE_SETTINGS } from "./claude-settings.ts";
import { readDraft } from "./draft.ts";
import { strictJson } from "./json-draft.ts";
import {
  agentsToLookAt,
  CURSOR_PROJECT,
  ctlCommand,
  isLaunch,
  namesUs,
  reinstall,
  SERVER_CONFIGS,
  userConfig,
} from "./server-entry.ts";
import { tryServer } from "./trials.ts";

const WORKS = "starts and answers a call";

export async function checkAgents(project: string): Promise<Check[]> {
  const checks: Check[] = [];
  for (const agent of AGENTS) {
    try {
      if (agentsToLookAt(project, [agent]).length > 0) checks.push(...(await checkProject(project, agent)));
      if (namesUs(userConfig(agent))) checks.push(...(await checkUser(project, agent)));
    } catch (error) {
      checks.push({
        name: `${agent} settings`,
        status: "failed",
        detail: messageOf(error),
        fix: "correct that file",
      });
    }
  }
  if (checks.length > 0) return checks;
  const fix = `run ${ctlCommand("init", "claude")}`;
  return [{ name: "agents", status: "skipped", detail: "none is set up in this project", fix }];
}

async function checkProject(project: string, agent: Agent): Promise<Check[]> {
  const config = SERVER_CONFIGS[agent];
  const entry = readDraft(join(project, config.name), config.open).get(config.path);
  const settings = agent === "claude" ? readDraft(join(project, CLAUDE_SETTINGS), strictJson) : undefined;
  if (entry === undefined && !(settings && configuredHooks(settings).some(isGuard))) return [];

  const fix = entry === undefined ? `run ${ctlCommand("init", agent)}` : reinstall(agent);
  const server = await check(`${agent} MCP server`, fix, () => tryEntry(project, entry, config.name));
  return [server, ...(settings ? await checkClaude(project, settings) : [])];
}

async function checkUser(project: string, agent: Agent): Promise<Check[]> {
  const { open, path } = SERVER_CONFIGS[agent];
  const file = userConfig(agent);
  const fix = `run ${ctlCommand("init --user", agent)}`;
  if (agent !== "claude") {
    const entry = readDraft(file, open).get(path);
    return entry
      ? [await check(`${agent} MCP server of the user`, fix, () => tryEntry(project, entry, file))]
      : [];
  }
  const settings = readDraft(file, strictJson);
  const folder = marketplaceIn(settings);
  if (!settings.get(PLUGIN_SWITCH) || typeof folder !== "string") return [];
  const runner = join(folder, "plugin", "run.cjs");
  return [
    await check("claude plugin", fix, () => {
      if (!existsSync(runner)) throw new Error(`${folder} no longer holds it`);
      return tryEntry(project, { command: "node", args: [runner, "repo-search-ctl", "mcp"] }, file);
    }),
  ];
}

async function tryEntry(project: string, entry: unknown, file: string): Promise<string> {
  if (!isLaunch(entry)) throw new Error(`${file} has no command for repo-search`);
  await tryServer(project, {
    ...entry,
    args: entry.args.map((arg) => arg.replace(CURSOR_PROJECT, () => project)),
  });
  return WORKS;
}
