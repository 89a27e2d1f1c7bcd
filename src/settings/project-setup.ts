/** What a project's own set-up does already, and the plugin therefore leaves to it. */
import { join } from "node:path";
import type { Environment } from "../agent-hosts.ts";
import { SERVER_NAME } from "../mcp/names.ts";
import { readClaudeSettings } from "./claude.ts";
import { ancestors } from "./folders.ts";
import { parseSettings, readSettingsText, valueAt } from "./read.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Claude Code passes over a file that it cannot read. */
function settingIn(file: string, key: string[]): unknown {
  try {
    return valueAt(parseSettings(file, readSettingsText(file)), key);
  } catch {
    return undefined;
  }
}

/** Claude Code starts the servers of each `.mcp.json` from its starting folder up, unless the user declined one. */
export function projectHasServer(env: Environment): boolean {
  const start = env.CLAUDE_PROJECT_DIR;
  const hasEntry = (folder: string) => settingIn(join(folder, ".mcp.json"), ["mcpServers", SERVER_NAME]);
  if (!start || ![start, ...ancestors(start)].some(hasEntry)) return false;
  return !readClaudeSettings(surroundingsOf(start, start, env)).some(({ values }) =>
    [values.disabledMcpjsonServers].flat().includes(SERVER_NAME),
  );
}

/** Claude Code loads hooks only from the settings of its starting folder. */
export function projectHasHook(event: string, tool: string, env: Environment): boolean {
  const start = env.CLAUDE_PROJECT_DIR;
  const groups = start && settingIn(join(start, ".claude", "settings.json"), ["hooks", event]);
  return [groups ?? []]
    .flat()
    .some(
      (group) =>
        JSON.stringify(group).includes("repo-search-hook") &&
        new RegExp(`${valueAt(group, ["matcher"]) ?? ""}`).test(tool),
    );
}
