import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { programs } from "../../support/index.ts";

interface Launch {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  /** The client's name, by which the server tells the host. */
  name?: string;
  roots?: () => string[];
}

/** The official client, over real stdio, until the test ends. */
export async function connect(
  cwd: string,
  { command = process.execPath, args = [programs.ctl, "mcp"], env, name = "test", roots }: Launch = {},
) {
  const client = new Client(
    { name, version: "0" },
    { capabilities: roots && { roots: { listChanged: true } } },
  );
  if (roots) {
    client.setRequestHandler("roots/list", () => ({
      roots: roots().map((root) => ({ uri: `${pathToFileURL(root)}` })),
    }));
  }
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env: { ...(process.env as object), ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(name: string, args: Record<string, unknown>, fails: boolean): Promise<string> {
    const result = await client.callTool({ name, arguments: args });
    const [{ text }] = result.content as [{ text: string }];
    expect(result.isError ?? false, text).toBe(fails);
    // Claude Code would show this in place of the text.
    expect(result.structuredContent).toBeUndefined();
    return text;
  }
  return {
    client,
    answer: (name: string, args: Record<string, unknown> = {}) => call(name, args, false),
    refusal: (name: string, args: Record<string, unknown>) => call(name, args, true),
  };
}
