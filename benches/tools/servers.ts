import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { HostStatus } from "../../src/host/protocol.ts";
import type { Query } from "./query.ts";
import { built, type PrivateHost, privateEnv } from "./repo-search.ts";

const CTL = built("repo-search-ctl.cjs");

/** Runs `repo-search-ctl index` on one of the benchmark's own hosts. */
export function controlHost(host: PrivateHost, root: string, ...args: string[]): HostStatus {
  const env = { ...process.env, ...privateEnv(host) };
  return JSON.parse(
    `${execFileSync(process.execPath, [CTL, "index", ...args, "--json"], { cwd: root, env })}`,
  );
}

/** Calls `use` once a private index host has indexed `root`. */
export async function withHost<T>(
  root: string,
  use: () => Promise<T>,
  host: PrivateHost = "index",
): Promise<T> {
  const stop = () => controlHost(host, root, "stop");
  process.prependListener("exit", stop);
  try {
    controlHost(host, root, "start", "--wait");
    return await use();
  } finally {
    process.off("exit", stop);
    stop();
  }
}

/** Starts a server, which starts the servers' host if it is not up. */
export async function connectMcp(root: string): Promise<{ client: Client; pid: number }> {
  const client = new Client({ name: "benchmark", version: "1" });
  const args = [CTL, "mcp", "--root", root];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: privateEnv("servers") });
  await client.connect(transport);
  return { client, pid: transport.pid ?? 0 };
}

/** Calls `use` with a server whose index is ready. */
export function withMcp<T>(root: string, use: (client: Client) => Promise<T>): Promise<T> {
  const withServer = async () => {
    const { client } = await connectMcp(root);
    return use(client).finally(() => client.close());
  };
  return withHost(root, withServer, "servers");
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
