/** `doctor`'s checks of a project's Claude Code settings. */
import { join } from "node:path";
import { SERVER_NAME } from "../mcp/names.ts";
import { type Check, check } from "./check.ts";
import { configuredHooks, isGuard, MCP_MATCHER, spellingIn } from "./claude-hooks.ts";
import { CLAUDE_SETTINGS, TOOL_RULES } from "./claude-settings.ts";
import { readDraft } from "./draft.ts";
import { type JsonDraft, strictJson } from "./json-draft.ts";
import { ALLOW } from "./opt-ins.ts";
import { ctlCommand, reinstall } from "./server-entry.ts";
import { tryCommand, tryHook } from "./trials.ts";

const INIT_AGAIN = `run ${ctlCommand("init", "claude")}`;

export async function checkClaude(project: string, settings: JsonDraft): Promise<Check[]> {
  const guards = configuredHooks(settings).filter(isGuard);
  const introducer = guards.find(({ event }) => event === "SessionStart");
  const guard = guards.find(({ event, matcher }) => event === "PreToolUse" && matcher !== MCP_MATCHER);
  const checks: Check[] = [];
  for (const [event, hook] of Object.entries({ PreToolUse: guard, SessionStart: introducer })) {
    checks.push(
      await check(`claude ${event} hook`, hook ? reinstall("claude") : INIT_AGAIN, () => {
        if (!hook) throw new Error(`${CLAUDE_SETTINGS} does not have it`);
        tryHook(project, hook);
        return "runs and answers";
      }),
    );
  }
  if (!introducer) return checks;

  if (!guards.some(({ matcher }) => matcher === MCP_MATCHER)) {
    const detail = "no hook tells the server of a subfolder or a subagent's worktree";
    checks.push({ name: "claude working folder", status: "skipped", detail, fix: INIT_AGAIN });
  }
  const spelling = spellingIn(introducer);
  return [
    ...checks,
    await check("claude command", reinstall("claude"), () => {
      tryCommand(project, introducer, `${spelling} --version`);
      return `\`${spelling}\` runs`;
    }),
    await check("claude allow rules", INIT_AGAIN, () => {
      const missing = [...TOOL_RULES, `Bash(${spelling} *)`].filter(
        (rule) => !settings.list(ALLOW).includes(rule),
      );
      if (missing.length > 0) throw new Error(`${CLAUDE_SETTINGS} lacks ${missing.join(", ")}`);
      return "cover the three tools and the command";
    }),
    await check("claude switches", "remove that setting", () => {
      for (const each of [settings, readDraft(join(project, ".claude/settings.local.json"), strictJson)]) {
        if (each.get(["disableAllHooks"]))
          throw new Error(`disableAllHooks in ${each.file} turns the hook off`);
        if (each.list(["disabledMcpjsonServers"]).includes(SERVER_NAME)) {
          throw new Error(`disabledMcpjsonServers in ${each.file} turns the MCP server off`);
        }
      }
      return "nothing in the project turns the hook or the server off";
    }),
  ];
}
