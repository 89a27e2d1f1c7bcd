import { isAbsolute } from "node:path";
import { inputRequired, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { version } from "../../package.json";
import { answerCall, type Service } from "./call.ts";
import { Client, CODEX_STATE } from "./client.ts";
import { inputSchema, vocabularyOf, withPlainNames } from "./fields.ts";
import { inventoryTool } from "./inventory-tool.ts";
import { SERVER_NAME, type ToolName } from "./names.ts";
import { isCertain } from "./project.ts";
import { filesTool, searchTool } from "./search-tools.ts";
import type { Tool } from "./tool.ts";

const TOOLS: Record<ToolName, Tool> = { search: searchTool, files: filesTool, inventory: inventoryTool };

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

function toolset(adapt: (tool: Tool) => Tool) {
  const tools = new Map(Object.entries(TOOLS).map(([name, tool]) => [name, adapt(tool)]));
  return { tools, vocabulary: vocabularyOf({ ...adapt(inventoryTool).fields, ...adapt(searchTool).fields }) };
}

/** Claude knows `-i` from Grep. Some other models' APIs allow only identifiers. */
const AS_IN_GREP = toolset((tool) => tool);
const PLAIN = toolset((tool) => ({ ...tool, fields: withPlainNames(tool.fields) }));

/** The SDK's higher-level server lists the same tools to every client, and checks arguments before they are read. */
export function createServer(service: Omit<Service, "vocabulary">): Server {
  const capabilities = { tools: {}, experimental: { [CODEX_STATE]: {} } };
  const server = new Server({ name: SERVER_NAME, version }, { capabilities });
  const client = new Client(server);
  const toolsetFor = (agent = "claude") => (agent === "claude" ? AS_IN_GREP : PLAIN);

  server.setRequestHandler("tools/list", (_, context) => ({
    tools: [...toolsetFor(client.agent(context)).tools].map(([name, tool]) => ({
      name,
      description: tool.description,
      inputSchema: inputSchema(tool),
      annotations: READ_ONLY,
    })),
  }));

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const agent = client.agent(context);
    const { tools, vocabulary } = toolsetFor(agent);
    const tool = tools.get(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${params.name} not found`);
    const given = params.arguments ?? {};
    const saysWhere = isCertain(service.project) && typeof given.cwd === "string" && isAbsolute(given.cwd);
    const clientFolders = saysWhere ? [] : await client.folders(context);
    if (!clientFolders) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });

    const { signal } = context.mcpReq;
    const call = { tool, given, agent, clientFolders, codexProfile: client.codexProfile(context), signal };
    const { text, isError } = await answerCall(call, { ...service, vocabulary });
    return { content: [{ type: "text", text }], isError };
  });
  return server;
}

/** A server with no tools. One that exited would be shown to the user as broken. */
export const createIdleServer = () => new Server({ name: SERVER_NAME, version });
