/** The hooks and allow rules in a project's `.claude/settings.json`. */
import { parseCommand } from "../hook/grammar.ts";
import { qualifiedName, TOOL_NAMES } from "../mcp/names.ts";
import { badSettings } from "../settings/read.ts";
import type { KeyPath } from "./draft.ts";
import { type Install, shellWord } from "./install.ts";
import type { JsonDraft } from "./json-draft.ts";

export const CLAUDE_SETTINGS = ".claude/settings.json";

type HookEvent = "PreToolUse" | "SessionStart";

export interface ConfiguredHook {
  event: HookEvent;
  command: string;
  path: KeyPath;
}

const ALLOW = ["permissions", "allow"];
const HOOK_TIMEOUT_SECONDS = 10;

/** The commands that `init` writes, for any install. */
const started = (program: string) => String.raw`(?:${program}|node .*/${program}\.cjs['"]?)`;
const OUR_COMMAND = new RegExp(
  `^(?:${started("repo-search-hook")}(?: --read-lane)?(?: --run-as (?:'.*'|\\S+))?|${started("repo-search-ctl")} index start)$`,
);

const shellRule = (spelling: string) => `Bash(${spelling} *)`;
export const allowRules = (spelling: string) => [...TOOL_NAMES.map(qualifiedName), shellRule(spelling)];

export function configuredHooks(draft: JsonDraft): ConfiguredHook[] {
  return (["PreToolUse", "SessionStart"] as const).flatMap((event) =>
    draft.list(["hooks", event]).flatMap((_, group) =>
      draft.list(["hooks", event, group, "hooks"]).flatMap((_, at) => {
        const path = ["hooks", event, group, "hooks", at];
        const command = draft.get([...path, "command"]);
        return typeof command === "string" ? [{ event, command, path }] : [];
      }),
    ),
  );
}

export const isGuard = ({ command }: ConfiguredHook) => /repo-search-hook(?![\w-])/.test(command);

/** How a hook tells the model to run the CLI. */
export function spellingIn({ command }: ConfiguredHook): string {
  const flag = command.indexOf(" --run-as ");
  return (flag >= 0 && parseCommand(`x${command.slice(flag)}`)?.[0]?.words[2]) || "repo-search";
}

export function addToSettings(draft: JsonDraft, install: Install, readLane: boolean): void {
  const foreign = configuredHooks(draft).find((hook) => isGuard(hook) && !OUR_COMMAND.test(hook.command));
  if (foreign) {
    throw badSettings(
      draft.file,
      `it has a different repo-search-hook under ${foreign.event}; remove it first`,
    );
  }
  const hook = install.hookCommand("repo-search-hook");
  const runAs = install.spelling === "repo-search" ? "" : ` --run-as ${shellWord(install.spelling)}`;
  const wanted = [
    { event: "PreToolUse", command: readLane ? `${hook} --read-lane${runAs}` : hook, matcher: "Bash" },
    { event: "SessionStart", command: hook + runAs },
    { event: "SessionStart", command: `${install.hookCommand("repo-search-ctl")} index start`, async: true },
  ];
  const same = (a: { event: string; command: string }) => (b: typeof a) =>
    a.event === b.event && a.command === b.command;

  removeHooks(draft, (existing) => !wanted.some(same(existing)));
  for (const rule of allowRules(install.spelling)) {
    if (!draft.list(ALLOW).includes(rule)) draft.append(ALLOW, rule);
  }
  for (const { event, matcher, ...handler } of wanted) {
    if (configuredHooks(draft).some(same({ event, ...handler }))) continue;
    draft.append(["hooks", event], {
      matcher,
      hooks: [{ type: "command", ...handler, timeout: HOOK_TIMEOUT_SECONDS }],
    });
  }
}

export function removeFromSettings(draft: JsonDraft): void {
  // The hooks record which spelling `init` allowed, so a rule for another one is the user's.
  const spellings = configuredHooks(draft)
    .filter((hook) => hook.event === "SessionStart" && isGuard(hook) && OUR_COMMAND.test(hook.command))
    .map(spellingIn);
  const ours: unknown[] = [...TOOL_NAMES.map(qualifiedName), ...spellings.map(shellRule)];
  for (const [at, rule] of [...draft.list(ALLOW).entries()].reverse()) {
    if (ours.includes(rule)) draft.remove([...ALLOW, at]);
  }
  removeHooks(draft, () => true);
}

function removeHooks(draft: JsonDraft, isUnwanted: (hook: ConfiguredHook) => boolean): void {
  // From the end, so that the paths of the others hold.
  for (const hook of configuredHooks(draft).reverse()) {
    if (!OUR_COMMAND.test(hook.command) || !isUnwanted(hook)) continue;
    const handlers = hook.path.slice(0, -1);
    draft.remove(draft.list(handlers).length === 1 ? handlers.slice(0, -1) : hook.path);
  }
}
