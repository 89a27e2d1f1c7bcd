#!/usr/bin/env node
import { readFileSync, writeSync } from "node:fs";
import { type Payload, respond } from "./respond.ts";

const HELP = `Usage: repo-search-hook [--read-lane] [--run-as <command>]

The Claude Code hook that \`repo-search-ctl init\` sets up. It reads one event, as JSON, from standard input.

  --read-lane         also allow repo-search piped through head, tail, wc, sort, uniq and cut
  --run-as <command>  how a shell runs repo-search in this project (default: repo-search)
`;

function answer(args: string[]): string {
  if (args.includes("--help") || args.includes("-h")) return HELP;
  const payload: Payload = JSON.parse(readFileSync(0, "utf8").trim());
  const response = respond(payload, {
    readLane: args.includes("--read-lane"),
    spelling: args.find((_, at) => args[at - 1] === "--run-as") ?? "repo-search",
  });
  if (!response) return "";
  return `${JSON.stringify({ hookSpecificOutput: { hookEventName: payload.hook_event_name, ...response } })}\n`;
}

try {
  writeSync(1, answer(process.argv.slice(2)));
} catch {
  // Any exit code but 0 disturbs or blocks the agent's call, so an unknown payload gets silence.
}
