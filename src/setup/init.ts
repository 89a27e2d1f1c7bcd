import { parseArgs } from "node:util";
import { usageError } from "../errors.ts";
import { EXIT } from "../output/exit.ts";
import { addToSettings, CLAUDE_SETTINGS } from "./claude-settings.ts";
import { findInstall } from "./install.ts";
import { strictJson } from "./json-draft.ts";
import { chooseAgents, PLAN_FLAGS, Plan, say } from "./plan.ts";
import { addServer, SERVER_CONFIGS } from "./server-entry.ts";

const NOT_PORTABLE =
  "These commands hold a path of this machine. To share them with a team, install repo-search in the project first.";

export async function runInit(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { ...PLAN_FLAGS, "read-lane": { type: "boolean" } } });
  const agents = chooseAgents(values.agent ?? ["claude"]);
  const readLane = values["read-lane"] ?? false;
  if (readLane && !agents.includes("claude")) throw usageError("--read-lane is for Claude Code's hook only");

  const plan = new Plan();
  const install = findInstall(process.cwd(), plan.project);
  for (const agent of agents) {
    const { name, open } = SERVER_CONFIGS[agent];
    addServer(plan.draft(name, open), agent, install);
    if (agent === "claude") addToSettings(plan.draft(CLAUDE_SETTINGS, strictJson), install, readLane);
  }
  if (plan.finish(values.apply)) {
    if (!install.portable) say([NOT_PORTABLE]);
    if (values.apply) say(agents.map((agent) => SERVER_CONFIGS[agent].nextStep));
  }
  return EXIT.complete;
}
