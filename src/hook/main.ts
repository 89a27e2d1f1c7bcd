#!/usr/bin/env node
import { readFileSync, writeSync } from "node:fs";
import { PLUGIN_SERVER_NAME, SERVER_NAME } from "../mcp/names.ts";
import { projectHasHook, projectHasServer } from "../settings/project-setup.ts";
import { extendPath } from "./agent-path.ts";
import type { Payload } from "./protocol.ts";
import { respond } from "./respond.ts";

const HELP = `Usage: repo-search-hook [--read-lane] [--plugin] [--run-as <command>]

The Claude Code hook that \`repo-search-ctl init\` sets up. It reads one event, as JSON, from standard input.

  --read-lane         also allow repo-search piped through head, tail, wc, sort, uniq and cut
  --plugin            allow repo-search's own calls, and be silent where the project has this hook too
  --run-as <command>  how the model is told to run repo-search (default: repo-search)
`;

function answer(args: string[]): string {
  if (args.includes("--help") || args.includes("-h")) return HELP;
  const { env } = process;
  const payload: Payload = JSON.parse(readFileSync(0, "utf8").trim());
  const event = payload.hook_event_name;
  const plugin = args.includes("--plugin");
  if (plugin && projectHasHook(`${event}`, `${payload.tool_name}`, env)) return "";

  if (event === "SessionStart" && env.CLAUDE_ENV_FILE) extendPath(env.CLAUDE_ENV_FILE);
  const response = respond(payload, {
    plugin,
    readLane: args.includes("--read-lane"),
    spelling: args.find((_, at) => args[at - 1] === "--run-as") ?? "repo-search",
    server: plugin && !projectHasServer(env) ? PLUGIN_SERVER_NAME : SERVER_NAME,
  });
  return response ? `${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...response } })}\n` : "";
}

try {
  writeSync(1, answer(process.argv.slice(2)));
} catch {
  // Any exit code but 0 disturbs or blocks the agent's call, so an unknown payload gets silence.
}
