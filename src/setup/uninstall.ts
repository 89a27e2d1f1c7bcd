import { parseArgs } from "node:util";
import { AGENTS } from "../agent-hosts.ts";
import { EXIT } from "../output/exit.ts";
import { removePlugin } from "./claude-plugin.ts";
import { CLAUDE_SETTINGS, removeFromSettings } from "./claude-settings.ts";
import { strictJson } from "./json-draft.ts";
import { chooseAgents, PLAN_FLAGS, Plan } from "./plan.ts";
import { agentsToLookAt, namesUs, removeServer, SERVER_CONFIGS, userConfig } from "./server-entry.ts";

export async function runUninstall(args: string[]): Promise<number> {
  const { agent: named, user, apply } = parseArgs({ args, options: PLAN_FLAGS }).values;
  const plan = new Plan(user);
  const found = () =>
    user ? AGENTS.filter((agent) => namesUs(userConfig(agent))) : agentsToLookAt(plan.top);
  for (const agent of named ? chooseAgents(named) : found()) {
    const { name, open } = SERVER_CONFIGS[agent];
    if (user && agent === "claude") removePlugin(plan.draft(userConfig(agent), strictJson));
    else removeServer(plan.draft(user ? userConfig(agent) : name, open), agent, user);
    if (!user && agent === "claude") removeFromSettings(plan.draft(CLAUDE_SETTINGS, strictJson));
  }
  plan.finish(apply);
  return EXIT.complete;
}
