import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Query } from "./query.ts";
import { built, privateEnv } from "./repo-search.ts";

const CTL = built("repo-search-ctl.cjs");

/** Calls `use` once a private index host has indexed `root`. */
export async function withHost<T>(root: string, use: () => Promise<T>): Promise<T> {
  const env = { ...process.env, ...privateEnv("index") };
  const control = (...args: string[]) =>
    execFileSync(process.execPath, [CTL, "index", ...args], { cwd: root, env });
  const stop = () => control("stop");
  process.prependListener("exit", stop);
  try {
    control("start", "--wait");
    return await use();
  } finally {
    process.off("exit", stop);
    stop();
  }
}

/** The server builds its index in the background, and does not say when it is done. */
export async function withMcp<T>(root: string, use: (client: Client) => Promise<T>): Promise<T> {
  const client = new Client({ name: "benchmark", version: "1" });
  const args = [CTL, "mcp", "--root", root];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: privateEnv("scan") }),
  );
  try {
    return await use(client);
  } finally {
    await client.close();
  }
}

/** Whether one call of the server's tools can give this answer of `rows` rows. */
export function mcpCanAnswer(query: Query, rows: number): boolean {
  const { pattern, smartCase, maxCount, typesNot, noHidden } = query;
  return rows <= 200 && !(Array.isArray(pattern) || smartCase || maxCount || typesNot || noHidden);
}

/** The text of the answer. */
export async function askMcp(client: Client, query: Query, symbols: boolean): Promise<string> {
  const selection = {
    glob: query.globs,
    type: query.types,
    no_ignore: query.noIgnore,
    max_depth: query.maxDepth,
  };
  const search = {
    ...selection,
    pattern: query.pattern,
    output_mode: query.mode === "files" ? "files_with_matches" : query.mode,
    regex: query.regex,
    multiline: query.multiline,
    "-i": query.ignoreCase,
    "-w": query.word,
    "-C": query.context,
    symbols,
  };
  const call =
    query.mode === "list" ? { name: "files", arguments: selection } : { name: "search", arguments: search };
  const { content, isError } = await client.callTool(call);
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (isError) throw new Error(`MCP: ${text}`);
  return text;
}
