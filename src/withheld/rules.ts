/**
 * What the user has withheld from an agent. None of it binds a program that the agent's host starts, unless the
 * program obeys it itself. This runs on every call, so it only reads and translates: the addon does the matching.
 */
import type { Agent } from "../agent-hosts.ts";
import { type ClaudeSettings, readClaudeSettings } from "../settings/claude.ts";
import type { Surroundings } from "../settings/surroundings.ts";
import { permissionRules } from "./claude-permissions.ts";
import { sandboxRules } from "./claude-sandbox.ts";
import { ignoreFileRules } from "./ignore-files.ts";
import type { RuleGroup } from "./rule.ts";
import { Withholding } from "./withholding.ts";

/**
 * The rules of `agents`, and Claude Code's deny rules, which bind every caller. The caller brings those of Codex, since
 * reading them takes a TOML parser that most commands have no use for.
 */
export function withheldFrom(
  agents: readonly Agent[],
  around: Surroundings,
  codex: RuleGroup[],
  claude: ClaudeSettings[] = readClaudeSettings(around),
): Withholding {
  const permissions = (list: "deny" | "ask") =>
    claude.flatMap((each) => permissionRules(each, list, around.home));
  const rulesOf: Record<Agent, () => RuleGroup[]> = {
    claude: () => sandboxRules(claude, around),
    codex: () => codex,
    cursor: () => ignoreFileRules(".cursorignore", around),
    gemini: () => ignoreFileRules(".geminiignore", around),
  };
  // Denials come first, so that the answer never points to a prompt for a file that is denied too.
  const groups = [...permissions("deny"), ...agents.flatMap((agent) => rulesOf[agent]())];
  const asks = agents.includes("claude") ? permissions("ask") : [];
  return new Withholding(
    [...groups, ...asks].filter((group) => group.length > 0),
    around.cwd,
  );
}
