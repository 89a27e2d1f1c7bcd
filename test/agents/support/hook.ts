import { expect } from "vitest";
import { programs, runNode } from "../../support/index.ts";

export interface HookAnswer {
  hookEventName: string;
  permissionDecision?: string;
  permissionDecisionReason?: string;
  additionalContext?: string;
}

export const bashCall = (command: string, mode: string | undefined = "default") => ({
  hook_event_name: "PreToolUse",
  session_id: "s",
  cwd: "/",
  permission_mode: mode,
  tool_name: "Bash",
  tool_input: { command },
});

/** Runs the built hook, which has to exit 0 and keep quiet on stderr whatever it is given. */
export function runHook(payload: object | string, ...flags: string[]): HookAnswer | undefined {
  const input = typeof payload === "string" ? payload : JSON.stringify(payload);
  const { status, stdout, stderr } = runNode([programs.hook, ...flags], { input });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput;
}
