/** `doctor`'s checks of what `init` sets up. */
import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { SERVER_NAME } from "../mcp/names.ts";
import { readSettingsText } from "../settings/read.ts";
import { type Check, check } from "./check.ts";
import { allowRules, CLAUDE_SETTINGS, configuredHooks, isGuard, spellingIn } from "./claude-settings.ts";
import type { Draft } from "./draft.ts";
import { type JsonDraft, strictJson } from "./json-draft.ts";
import {
  type Agent,
  agentsToLookAt,
  CURSOR_PROJECT,
  ctlCommand,
  isLaunch,
  SERVER_CONFIGS,
} from "./server-entry.ts";
import { tryCommand, tryHook, tryServer } from "./trials.ts";

const reinstall = (agent: Agent) =>
  `install the project's dependencies; if repo-search has moved, run ${ctlCommand("uninstall", agent)} and ${ctlCommand("init", agent)}`;

function open<Kind extends Draft>(
  project: string,
  name: string,
  as: (file: string, text: string) => Kind,
): Kind {
  const file = join(project, name);
  return as(file, readSettingsText(file));
}

export async function checkAgents(project: string): Promise<Check[]> {
  const checks: Check[] = [];
  for (const agent of agentsToLookAt(project)) {
    try {
      checks.push(...(await checkAgent(project, agent)));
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
  return [
    {
      name: "agents",
      status: "skipped",
      detail: "none is set up in this project",
      fix: `run ${ctlCommand("init", "claude")}`,
    },
  ];
}

async function checkAgent(project: string, agent: Agent): Promise<Check[]> {
  const config = SERVER_CONFIGS[agent];
  const entry = open(project, config.name, config.open).get(config.path);
  const settings = agent === "claude" ? open(project, CLAUDE_SETTINGS, strictJson) : undefined;
  if (entry === undefined && !(settings && configuredHooks(settings).some(isGuard))) return [];

  const fix = entry === undefined ? `run ${ctlCommand("init", agent)}` : reinstall(agent);
  const server = await check(`${agent} MCP server`, fix, async () => {
    if (!isLaunch(entry)) throw new Error(`${config.name} has no command for repo-search`);
    await tryServer(project, {
      ...entry,
      args: entry.args.map((arg) => arg.replace(CURSOR_PROJECT, () => project)),
    });
    return "starts and answers a call";
  });
  return [server, ...(settings ? await checkClaude(project, settings) : [])];
}

async function checkClaude(project: string, settings: JsonDraft): Promise<Check[]> {
  const initAgain = `run ${ctlCommand("init", "claude")}`;
  const guards = configuredHooks(settings).filter(isGuard);
  const checks: Check[] = [];
  for (const event of ["PreToolUse", "SessionStart"]) {
    const hook = guards.find((each) => each.event === event);
    checks.push(
      await check(`claude ${event} hook`, hook ? reinstall("claude") : initAgain, () => {
        if (!hook) throw new Error(`${CLAUDE_SETTINGS} does not have it`);
        tryHook(project, hook);
        return "runs and answers";
      }),
    );
  }

  const introducer = guards.find(({ event }) => event === "SessionStart");
  const spelling = introducer && spellingIn(introducer);
  if (!spelling) return checks;
  return [
    ...checks,
    await check("claude command", reinstall("claude"), () => {
      tryCommand(project, `${spelling} --version`);
      return `\`${spelling}\` runs`;
    }),
    await check("claude allow rules", initAgain, () => {
      const missing = allowRules(spelling).filter(
        (rule) => !settings.list(["permissions", "allow"]).includes(rule),
      );
      if (missing.length > 0) throw new Error(`${CLAUDE_SETTINGS} lacks ${missing.join(", ")}`);
      return "cover the three tools and the command";
    }),
    await check("claude switches", "remove that setting", () => {
      for (const each of [settings, open(project, ".claude/settings.local.json", strictJson)]) {
        if (each.get(["disableAllHooks"]))
          throw new Error(`disableAllHooks in ${each.file} turns the guard off`);
        if (each.list(["disabledMcpjsonServers"]).includes(SERVER_NAME)) {
          throw new Error(`disabledMcpjsonServers in ${each.file} turns the MCP server off`);
        }
      }
      return "nothing in the project turns the hook or the server off";
    }),
  ];
}
