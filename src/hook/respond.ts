import { HAZARDS, introduction, laneAdvice, reasonToAsk } from "./advice.ts";
import { parseCommand } from "./grammar.ts";
import { mayInvokeRepoSearch } from "./invocation.ts";
import { onlyReads } from "./read-lane.ts";

export interface HookOptions {
  readLane: boolean;
  /** The shell words that run repo-search in this project. */
  spelling: string;
}

/** What is used of Claude Code's payload. Other hosts send other shapes. */
export interface Payload {
  hook_event_name?: unknown;
  tool_name?: unknown;
  tool_input?: { command?: unknown; dangerouslyDisableSandbox?: unknown } | null;
  permission_mode?: unknown;
}

interface Response {
  permissionDecision?: "allow" | "ask";
  permissionDecisionReason?: string;
  additionalContext?: string;
}

/** The user has turned prompts off, and a hook's `ask` would override that. */
const UNATTENDED_MODES: unknown[] = ["auto", "dontAsk", "bypassPermissions"];
const READ_LANE_MODES: unknown[] = ["default", "acceptEdits"];

export function respond(payload: Payload, options: HookOptions): Response | undefined {
  if (payload.hook_event_name === "SessionStart")
    return { additionalContext: introduction(options.spelling) };
  const command = payload.tool_input?.command;
  if (payload.hook_event_name !== "PreToolUse" || payload.tool_name !== "Bash") return undefined;
  if (typeof command !== "string") return undefined;

  const segments = parseCommand(command);
  if (!segments) return guard(command, payload.permission_mode);

  const laneIsOpen =
    options.readLane &&
    READ_LANE_MODES.includes(payload.permission_mode) &&
    !payload.tool_input?.dangerouslyDisableSandbox;
  const spellings = [["repo-search"], ...(parseCommand(options.spelling) ?? []).map(({ words }) => words)];
  if (!laneIsOpen || !onlyReads(segments, spellings)) return undefined;
  return {
    permissionDecision: "allow",
    permissionDecisionReason: "Only repo-search and filters of its output.",
  };
}

function guard(command: string, mode: unknown): Response | undefined {
  const hazard = HAZARDS.find(({ sign }) => sign.test(command));
  if (!hazard || !mayInvokeRepoSearch(command)) return undefined;
  const additionalContext = laneAdvice(hazard);
  if (UNATTENDED_MODES.includes(mode)) return { additionalContext };
  return { permissionDecision: "ask", permissionDecisionReason: reasonToAsk(hazard), additionalContext };
}
