import { parseArgs } from "node:util";
import { EXIT } from "../output/exit.ts";
import { CLAUDE_SETTINGS, removeFromSettings } from "./claude-settings.ts";
import { strictJson } from "./json-draft.ts";
import { chooseAgents, PLAN_FLAGS, Plan } from "./plan.ts";
import { agentsToLookAt, removeServer, SERVER_CONFIGS } from "./server-entry.ts";

export async function runUninstall(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: PLAN_FLAGS });
  const plan = new Plan();
  for (const agent of values.agent ? chooseAgents(values.agent) : agentsToLookAt(plan.project)) {
    const { name, open } = SERVER_CONFIGS[agent];
    removeServer(plan.draft(name, open), agent);
    if (agent === "claude") removeFromSettings(plan.draft(CLAUDE_SETTINGS, strictJson));
  }
  plan.finish(values.apply);
  return EXIT.complete;
}
