export const SERVER_NAME = "repo-search";
export const TOOL_NAMES = ["search", "files", "inventory"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** What Claude Code calls a tool, to the model and in permission rules. */
export function qualifiedName(tool: ToolName): string {
  return `mcp__${SERVER_NAME}__${tool}`;
}
