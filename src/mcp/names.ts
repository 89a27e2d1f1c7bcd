export const SERVER_NAME = "repo-search";
/** What Claude Code calls the server when the plugin starts it. */
export const PLUGIN_SERVER_NAME = `plugin_repo-search_${SERVER_NAME}`;
export const TOOL_NAMES = ["search", "files", "inventory"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** What Claude Code calls a tool, to the model and in permission rules. */
export function qualifiedName(tool: ToolName, server = SERVER_NAME): string {
  return `mcp__${server}__${tool}`;
}
