import { parseArgs } from "node:util";
import { usageError } from "../errors.ts";
import { EXIT } from "../output/exit.ts";
import { addPlugin } from "./claude-plugin.ts";
import { addToSettings, CLAUDE_SETTINGS } from "./claude-settings.ts";
import { findInstall } from "./install.ts";
import { strictJson } from "./json-draft.ts";
import { refuseIfPromptsAreOff } from "./opt-ins.ts";
import { chooseAgents, PLAN_FLAGS, Plan, say } from "./plan.ts";
import { addServer, SERVER_CONFIGS, userConfig } from "./server-entry.ts";

const NOT_PORTABLE =
  "These commands hold a path of this machine. To share them with a team, install repo-search in the project first.";

const PROJECT_FLAGS = {
  "read-lane": { type: "boolean", default: false },
  "allow-reads": { type: "boolean", default: false },
  "accept-edits": { type: "boolean", default: false },
} as const;

export async function runInit(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { ...PLAN_FLAGS, ...PROJECT_FLAGS } });
  const { "read-lane": readLane, "allow-reads": allowReads, "accept-edits": acceptEdits, user } = values;
  const agents = chooseAgents(values.agent ?? ["claude"]);
  const flag = Object.keys(PROJECT_FLAGS).find((name) => Reflect.get(values, name));
  if (flag && (user || !agents.includes("claude"))) {
    throw usageError(`--${flag} is for a project's Claude Code settings only`);
  }

  const plan = new Plan(user);
  if (allowReads || acceptEdits) refuseIfPromptsAreOff(plan.top);
  const install = findInstall(user ? undefined : plan.top);
  for (const agent of agents) {
    const { name, open } = SERVER_CONFIGS[agent];
    if (user && agent === "claude") addPlugin(plan.draft(userConfig(agent), strictJson));
    else addServer(plan.draft(user ? userConfig(agent) : name, open), agent, install, user);
    if (!user && agent === "claude") {
      addToSettings(plan.draft(CLAUDE_SETTINGS, strictJson), install, { readLane, allowReads, acceptEdits });
    }
  }
  if (plan.finish(values.apply)) {
    if (!install.portable && !user) say([NOT_PORTABLE]);
    if (values.apply)
      say(user ? ["Restart the agent."] : agents.map((agent) => SERVER_CONFIGS[agent].nextStep));
  }
  return EXIT.complete;
}
