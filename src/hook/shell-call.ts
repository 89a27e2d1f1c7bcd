/** What the hook says to a call of the Bash or PowerShell tool. */
import { resolve } from "node:path";
import { isWithin, realOrSame } from "../settings/folders.ts";
import { BASH_HAZARDS, type Hazard, laneAdvice, POWERSHELL_HAZARDS, reasonToAsk } from "./advice.ts";
import { parseCommand, type Segment } from "./grammar.ts";
import { mayInvokeRepoSearch } from "./invocation.ts";
import { parsePowerShell } from "./powershell.ts";
import type { HookOptions, Payload, Response } from "./protocol.ts";
import { onlyReads } from "./read-lane.ts";

/** The user has turned prompts off, and a hook's `ask` would override that. */
const UNATTENDED_MODES: unknown[] = ["auto", "dontAsk", "bypassPermissions"];
const READ_LANE_MODES: unknown[] = ["default", "acceptEdits"];

const ALLOWED: Response = {
  permissionDecision: "allow",
  permissionDecisionReason: "Only repo-search and filters of its output.",
};

export function judgeBash(command: string, payload: Payload, options: HookOptions): Response | undefined {
  const segments = parseCommand(command);
  if (!segments) return guard(command, BASH_HAZARDS, payload, options);
  if (!mayAllow(payload, options)) return undefined;
  const spellings = [["repo-search"], ...(parseCommand(options.spelling) ?? []).map(({ words }) => words)];
  const rest = options.plugin && descends(segments, payload) ? segments.slice(1) : segments;
  return onlyReads(rest, spellings) ? ALLOWED : undefined;
}

export function judgePowerShell(
  command: string,
  payload: Payload,
  options: HookOptions,
): Response | undefined {
  const segments = parsePowerShell(command);
  if (!segments) return guard(command, POWERSHELL_HAZARDS, payload, options);
  // On Windows the command can be a batch file, and cmd reads its arguments again.
  const isPlain = segments.every(
    ({ words }) => words[0] === "repo-search" && !/[&|<>^%!]/.test(words.join("")),
  );
  return options.plugin && isPlain && mayAllow(payload, options) ? ALLOWED : undefined;
}

/** A plugin can bring no allow rules, so its hook stands in for them, in every mode as they would. */
const mayAllow = ({ permission_mode, tool_input }: Payload, { plugin, readLane }: HookOptions) =>
  (plugin || (readLane && READ_LANE_MODES.includes(permission_mode))) &&
  !tool_input?.dangerouslyDisableSandbox;

/** Whether the command starts with a `cd` that stays in the working folder, as in `cd src && repo-search x`. */
function descends([first, second]: Segment[], { cwd }: Payload): boolean {
  const [program, folder, ...more] = first?.words ?? [];
  if (program !== "cd" || !folder || more.length > 0 || second?.piped !== false || typeof cwd !== "string")
    return false;
  return !/^-|\.\./.test(folder) && isWithin(realOrSame(cwd), realOrSame(resolve(cwd, folder)));
}

function guard(
  command: string,
  hazards: Hazard[],
  payload: Payload,
  options: HookOptions,
): Response | undefined {
  const hazard = hazards.find(({ sign }) => sign.test(command));
  if (!hazard || !mayInvokeRepoSearch(command)) return undefined;
  const additionalContext = laneAdvice(hazard, options.server);
  if (UNATTENDED_MODES.includes(payload.permission_mode)) return { additionalContext };
  return { permissionDecision: "ask", permissionDecisionReason: reasonToAsk(hazard), additionalContext };
}
