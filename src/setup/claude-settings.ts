/** What `init` keeps in a project's `.claude/settings.json`. */
import { qualifiedName, TOOL_NAMES } from "../mcp/names.ts";
import { introducerIn, removeHooks, SHELL_TOOLS, setHooks, spellingIn } from "./claude-hooks.ts";
import type { Install } from "./install.ts";
import type { JsonDraft } from "./json-draft.ts";
import { ALLOW, addOptIns, type OptIns, removeOptIns } from "./opt-ins.ts";

export const CLAUDE_SETTINGS = ".claude/settings.json";

export const TOOL_RULES = TOOL_NAMES.map((tool) => qualifiedName(tool));
const OUR_RULES = [...TOOL_RULES, ...SHELL_TOOLS.map((tool) => `${tool}(repo-search *)`)];

export function addToSettings(
  draft: JsonDraft,
  install: Install,
  choices: OptIns & { readLane: boolean },
): void {
  const outdated = spelledRule(draft);
  for (const rule of OUR_RULES) if (!draft.list(ALLOW).includes(rule)) draft.append(ALLOW, rule);
  if (outdated && !OUR_RULES.includes(outdated)) draft.removeItem(ALLOW, outdated);
  setHooks(draft, install, choices.readLane, addOptIns(draft, choices));
}

export function removeFromSettings(draft: JsonDraft): void {
  removeOptIns(draft);
  // Without the hook, a rule for the command is the user's own.
  const spelled = spelledRule(draft);
  const rules =
    spelled === undefined ? TOOL_RULES : OUR_RULES.includes(spelled) ? OUR_RULES : [...TOOL_RULES, spelled];
  for (const rule of rules) draft.removeItem(ALLOW, rule);
  removeHooks(draft);
}

/** The rule for the command as the hook spells it, which is through npx or by a path in the settings of 0.1. */
function spelledRule(draft: JsonDraft): string | undefined {
  const introducer = introducerIn(draft);
  return introducer && `Bash(${spellingIn(introducer)} *)`;
}
