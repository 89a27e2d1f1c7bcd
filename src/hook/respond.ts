import { resolve } from "node:path";
import { PLUGIN_SERVER_NAME, qualifiedName, SERVER_NAME, TOOL_NAMES } from "../mcp/names.ts";
import { introduction } from "./advice.ts";
import type { HookOptions, Payload, Response } from "./protocol.ts";
import { judgeBash, judgePowerShell } from "./shell-call.ts";

const OUR_TOOLS: unknown[] = [SERVER_NAME, PLUGIN_SERVER_NAME].flatMap((server) =>
  TOOL_NAMES.map((tool) => qualifiedName(tool, server)),
);

export function respond(payload: Payload, options: HookOptions): Response | undefined {
  const { hook_event_name: event, tool_name: tool } = payload;
  if (event === "SessionStart") return { additionalContext: introduction(options.spelling, options.server) };
  if (event !== "PreToolUse") return undefined;
  if (OUR_TOOLS.includes(tool)) return locate(payload, options);

  const command = payload.tool_input?.command;
  if (typeof command !== "string") return undefined;
  if (tool === "Bash") return judgeBash(command, payload, options);
  return tool === "PowerShell" ? judgePowerShell(command, payload, options) : undefined;
}

/** The server stays where the conversation began, and only a hook learns where the agent is now. */
function locate({ cwd, tool_input: input }: Payload, { plugin }: HookOptions): Response | undefined {
  const chosen = input?.cwd ?? "";
  if (typeof cwd !== "string" || typeof chosen !== "string") return undefined;
  const updatedInput = { ...input, cwd: resolve(cwd, chosen) };
  if (!plugin) return { updatedInput };
  return { updatedInput, permissionDecision: "allow", permissionDecisionReason: "repo-search only reads." };
}
