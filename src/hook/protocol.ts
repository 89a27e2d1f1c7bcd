export interface HookOptions {
  readLane: boolean;
  /** Whether the plugin runs the hook, and not a project's settings. */
  plugin: boolean;
  /** The shell words that run repo-search in this project. */
  spelling: string;
  /** Claude Code's name for the MCP server. */
  server: string;
}

/** What is used of Claude Code's payload. Other hosts send other shapes. */
export interface Payload {
  hook_event_name?: unknown;
  tool_name?: unknown;
  tool_input?: { command?: unknown; cwd?: unknown; dangerouslyDisableSandbox?: unknown } | null;
  permission_mode?: unknown;
  /** Follows the agent, into a subfolder or a worktree. */
  cwd?: unknown;
}

export interface Response {
  permissionDecision?: "allow" | "ask";
  permissionDecisionReason?: string;
  additionalContext?: string;
  updatedInput?: object;
}
