/** One tool call, from its arguments to the text that the model reads. */
import { AGENTS, type Agent, roomUnder } from "../agent-hosts.ts";
import { messageOf } from "../errors.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { escapeLines, escapeName } from "../output/escape.ts";
import { clip } from "../output/fit.ts";
import { renderNotices } from "../output/report.ts";
import type { Engine } from "../query/search.ts";
import { surroundingsOf } from "../settings/surroundings.ts";
import { codexRules } from "../withheld/codex.ts";
import { withheldFrom } from "../withheld/rules.ts";
import type { Withholding } from "../withheld/withholding.ts";
import { toOptions } from "./fields.ts";
import { PAGE_OPTIONS } from "./page.ts";
import { findWorkplace, type Project } from "./project.ts";
import { queriesAt } from "./queries.ts";
import type { Tool, ToolOptions } from "./tool.ts";

const MAX_ERROR_BYTES = 4096;
/** Rows of code can take as few as two bytes a token. */
const BYTES_PER_TOKEN = 2;

/** What lasts as long as the server. */
export interface Service {
  /** Absent if the server was started in no project. */
  project?: Project;
  engine: Engine;
  vocabulary: Vocabulary;
}

export interface Call {
  tool: Tool;
  given: Record<string, unknown>;
  /** Absent unless the client is a known host. */
  agent?: Agent;
  clientFolders: string[];
  codexProfile: unknown;
  signal: AbortSignal;
}

export async function answerCall(call: Call, service: Service): Promise<{ text: string; isError?: true }> {
  const { tool, agent, clientFolders, signal } = call;
  let heading = "";
  let withholding: Withholding | undefined;
  try {
    const { cwd, ...options } = toOptions<ToolOptions & { cwd?: string }>(call.given, tool);
    const paths = options.paths ?? [];
    const { project, folder, boundary, confine } = findWorkplace(service.project, {
      cwd,
      clientFolders,
      paths,
    });
    if (folder !== service.project?.root) heading = `in ${escapeName(folder)}:\n`;

    const around = surroundingsOf(folder, boundary, process.env, project.root);
    const agents = agent ? [agent] : AGENTS;
    const codex = agents.includes("codex") ? codexRules(around, call.codexProfile) : [];
    withholding = withheldFrom(agents, around, codex);
    const place = { root: folder, deny: withholding.deny, confine };
    const queries = queriesAt(place, { vocabulary: service.vocabulary }, withholding.watch(service.engine));

    const bytes = Math.min(options.maxOutputBytes ?? PAGE_OPTIONS.maxOutputBytes.default, roomFor(agent));
    const frame = Math.min(
      Buffer.byteLength(heading + renderNotices(withholding.longestNotices())),
      bytes >> 1,
    );
    const text = await tool.run(queries, { ...options, maxOutputBytes: bytes - frame, signal });
    const room = Math.max(0, bytes - Buffer.byteLength(heading + text));
    return { text: heading + text + clip(renderNotices(withholding.notices()), room) };
  } catch (error) {
    const message = messageOf(withholding?.explain(error) ?? error);
    return { text: clip(heading + escapeLines(message), MAX_ERROR_BYTES), isError: true };
  }
}

function roomFor(agent: Agent | undefined): number {
  const configured = agent === "claude" ? [Number(process.env.MAX_MCP_OUTPUT_TOKENS) * BYTES_PER_TOKEN] : [];
  return roomUnder(agent ? [agent] : [], "tool", configured);
}
