/**
 * What the user has withheld from an agent. None of it binds a program that the agent's host starts, unless the
 * program obeys it itself. This runs on every call, so it only reads and translates: the addon does the matching.
 */
import type { Agent } from "../agent-hosts.ts";
import { readClaudeSettings } from "../settings/claude.ts";
import type { Surroundings } from "../settings/surroundings.ts";
import { permissionRules } from "./claude-permissions.ts";
import { sandboxRules } from "./claude-sandbox.ts";
import { codexRules } from "./codex.ts";
import { ignoreFileRules } from "./ignore-files.ts";
import { isException, type Rule, type RuleGroup } from "./rule.ts";

/** The rules of `agents`, and Claude Code's deny rules, which bind every caller. In the order of `Place.deny`. */
export function withheldFrom(agents: readonly Agent[], around: Surroundings, codexProfile?: unknown): Rule[] {
  const claude = readClaudeSettings(around);
  const permissions = (list: "deny" | "ask") =>
    claude.flatMap((each) => permissionRules(each, list, around.home));
  const rulesOf: Record<Agent, () => RuleGroup[]> = {
    claude: () => [...permissions("ask"), ...sandboxRules(claude, around)],
    codex: () => codexRules(around, codexProfile),
    cursor: () => ignoreFileRules(".cursorignore", around),
    gemini: () => ignoreFileRules(".geminiignore", around),
  };
  return merge([...agents.flatMap((agent) => rulesOf[agent]()), ...permissions("deny")]);
}

/**
 * The last match wins, so a group with exceptions goes first, where they can lift no other group's rules. The
 * exceptions of a second such group are dropped: that can hide a file, but never show one.
 */
function merge(groups: RuleGroup[]): Rule[] {
  const carved = groups.find((group) => group.some(isException)) ?? [];
  const firm = groups
    .filter((group) => !isSame(group, carved))
    .flat()
    .filter((rule) => !isException(rule));
  return [...carved, ...new Map(firm.map((rule) => [rule.glob, rule])).values()];
}

/** A worktree's copy of a file repeats the main checkout's rules. */
const isSame = (a: RuleGroup, b: RuleGroup) =>
  a.length === b.length && a.every(({ glob }, at) => glob === b[at]?.glob);
