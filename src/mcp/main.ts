import { parseArgs } from "node:util";
import { fromJsonSchema, type jsonSchemaValidator, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../package.json";
import { messageOf } from "../errors.ts";
import { openRepositoryFor } from "../library/repository.ts";
import { escapeLines } from "../output/escape.ts";
import { EXIT } from "../output/exit.ts";
import { inputSchema, toOptions, vocabularyOf } from "./fields.ts";
import { inventoryTool } from "./inventory-tool.ts";
import { SERVER_NAME, TOOL_NAMES, type ToolName } from "./names.ts";
import { clip } from "./page.ts";
import { confine, type Queries, resolveRoot } from "./root.ts";
import { filesTool, searchTool } from "./search-tools.ts";
import type { Tool } from "./tool.ts";

const TOOLS: Record<ToolName, Tool> = { search: searchTool, files: filesTool, inventory: inventoryTool };

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const MAX_ERROR_BYTES = 4096;

/** `toOptions` checks the arguments, with the library's rules and messages that say what to send instead. */
const CHECKED_LATER: jsonSchemaValidator = {
  getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
};

/** Returns once it is serving. The process then lives until the client closes its input. */
export async function runMcp(args: string[]): Promise<number> {
  const root = resolveRoot(parseArgs({ args, options: { root: { type: "string" } } }).values.root);
  const vocabulary = vocabularyOf({ ...inventoryTool.fields, ...searchTool.fields });
  const queries = confine(openRepositoryFor({ vocabulary }, { root }), root);
  // The streams are named because the SDK's default import of `process` does not survive bundling.
  const transport = new StdioServerTransport(process.stdin, process.stdout);
  serveStdio(() => createServer(queries), { transport });
  return EXIT.complete;
}

function createServer(queries: Queries): McpServer {
  const server = new McpServer({ name: SERVER_NAME, version });
  for (const name of TOOL_NAMES) {
    const tool = TOOLS[name];
    const schema = fromJsonSchema<Record<string, unknown>>(inputSchema(tool), CHECKED_LATER);
    const about = { description: tool.description, inputSchema: schema, annotations: READ_ONLY };
    server.registerTool(name, about, async (given, { mcpReq: { signal } }) => {
      try {
        const text = await tool.run(queries, { ...toOptions(given, tool), signal });
        return { content: [{ type: "text", text }] };
      } catch (error) {
        const text = clip(escapeLines(messageOf(error)), MAX_ERROR_BYTES);
        return { content: [{ type: "text", text }], isError: true };
      }
    });
  }
  return server;
}
