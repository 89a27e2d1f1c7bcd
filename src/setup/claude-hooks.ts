/** repo-search's hooks in a project's `.claude/settings.json`. */
import { isDeepStrictEqual } from "node:util";
import { parseCommand } from "../hook/grammar.ts";
import { SERVER_NAME } from "../mcp/names.ts";
import { badSettings, isObject, type JsonObject } from "../settings/read.ts";
import type { KeyPath } from "./draft.ts";
import type { Install } from "./install.ts";
import type { JsonDraft } from "./json-draft.ts";

export const SHELL_TOOLS = ["PowerShell", "Bash"] as const;
export const MCP_MATCHER = `mcp__${SERVER_NAME}__.*`;
const TIMEOUT_SECONDS = 10;

interface Hook {
  event: "PreToolUse" | "SessionStart";
  matcher: unknown;
  handler: JsonObject;
}

export interface ConfiguredHook extends Hook {
  /** The program and its arguments, or a shell command, as one line. */
  line: string;
  path: KeyPath;
}

/** The commands that any version of `init` writes, for any install. */
const started = (program: string) => String.raw`(?:node .*[ /])?${program}(?:\.cjs['"]?)?`;
const HOOK_FLAG = String.raw`--read-lane|--run-as (?:'.*'|\S+)|--added=\S+`;
const OUR_COMMAND = new RegExp(
  `^(?:${started("repo-search-hook")}(?: (?:${HOOK_FLAG}))*|${started("repo-search-ctl")} index start)$`,
);

export function configuredHooks(draft: JsonDraft): ConfiguredHook[] {
  return (["PreToolUse", "SessionStart"] as const).flatMap((event) =>
    draft.list(["hooks", event]).flatMap((_, group) =>
      draft.list(["hooks", event, group, "hooks"]).flatMap((handler, at) => {
        if (!isObject(handler) || typeof handler.command !== "string") return [];
        const line = [handler.command, handler.args ?? []].flat().join(" ");
        const matcher = draft.get(["hooks", event, group, "matcher"]);
        return { event, matcher, handler, line, path: ["hooks", event, group, "hooks", at] };
      }),
    ),
  );
}

export const isGuard = ({ line }: ConfiguredHook) => /repo-search-hook(?![\w-])/.test(line);
const isOurs = ({ line }: ConfiguredHook) => OUR_COMMAND.test(line);

/** The hook that starts a conversation. Its flags record what else `init` added. */
export const introducerIn = (draft: JsonDraft) =>
  configuredHooks(draft).find((hook) => hook.event === "SessionStart" && isGuard(hook) && isOurs(hook));

/** How a hook tells the model to run the command. */
export function spellingIn({ line }: ConfiguredHook): string {
  const flag = line.indexOf(" --run-as ");
  return (flag >= 0 && parseCommand(`x${line.slice(flag)}`)?.[0]?.words[2]) || "repo-search";
}

export function setHooks(draft: JsonDraft, install: Install, readLane: boolean, record: string[]): void {
  const foreign = configuredHooks(draft).find((hook) => isGuard(hook) && !isOurs(hook));
  if (foreign) {
    throw badSettings(
      draft.file,
      `it has a different repo-search-hook under ${foreign.event}; remove it first`,
    );
  }
  const wanted = wantedHooks(install, readLane, record);
  const same = (a: Hook) => (b: Hook) =>
    a.event === b.event && a.matcher === b.matcher && isDeepStrictEqual(a.handler, b.handler);
  removeHooks(draft, (existing) => !wanted.some(same(existing)));
  for (const hook of wanted) {
    if (configuredHooks(draft).some(same(hook))) continue;
    draft.append(["hooks", hook.event], { matcher: hook.matcher, hooks: [hook.handler] });
  }
}

function wantedHooks(install: Install, readLane: boolean, record: string[]): Hook[] {
  // With `args`, Claude Code starts the program itself, so no shell is needed.
  const run = (program: "repo-search-hook" | "repo-search-ctl", flags: string[], more?: JsonObject) => {
    const { command, args } = install.hook(program);
    return { type: "command", ...more, command, args: [...args, ...flags], timeout: TIMEOUT_SECONDS };
  };
  const guards = SHELL_TOOLS.toReversed().map((tool): Hook => {
    const flags = readLane && tool === "Bash" ? ["--read-lane"] : [];
    const handler = run("repo-search-hook", flags, { if: `${tool}(*repo-search*)` });
    return { event: "PreToolUse", matcher: tool, handler };
  });
  return [
    ...guards,
    { event: "PreToolUse", matcher: MCP_MATCHER, handler: run("repo-search-hook", []) },
    { event: "SessionStart", matcher: undefined, handler: run("repo-search-hook", record) },
    {
      event: "SessionStart",
      matcher: undefined,
      handler: run("repo-search-ctl", ["index", "start"], { async: true }),
    },
  ];
}

export function removeHooks(draft: JsonDraft, isUnwanted = (_: Hook) => true): void {
  // From the end, so that the paths of the others hold.
  for (const hook of configuredHooks(draft).reverse()) {
    if (!isOurs(hook) || !isUnwanted(hook)) continue;
    const handlers = hook.path.slice(0, -1);
    draft.remove(draft.list(handlers).length === 1 ? handlers.slice(0, -1) : hook.path);
  }
}
