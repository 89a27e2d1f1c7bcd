/** What a request tells of the client that sent it. */
import { fileURLToPath } from "node:url";
import { inputResponse, type Root, type Server, type ServerContext } from "@modelcontextprotocol/server";
import { type Agent, agentNamed } from "../agent-hosts.ts";
import { valueAt } from "../settings/read.ts";

/** A server that declares this gets Codex's working folder and permission profile with each call. */
export const CODEX_STATE = "codex/sandbox-state-meta";

const ROOTS_TIMEOUT_MS = 2000;

export class Client {
  #roots?: Promise<string[]>;

  constructor(private readonly server: Server) {
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.#roots = undefined;
    });
  }

  /** Undefined unless the client is a known host. */
  agent({ mcpReq }: ServerContext): Agent | undefined {
    const named = valueAt(mcpReq.envelope, ["io.modelcontextprotocol/clientInfo", "name"]);
    return agentNamed(typeof named === "string" ? named : this.server.getClientVersion()?.name);
  }

  codexProfile = ({ mcpReq }: ServerContext) => valueAt(mcpReq._meta, [CODEX_STATE, "permissionProfile"]);

  /** The folders that the client works in. Undefined if the reply has to ask for them, as protocols from 2026 on do. */
  async folders(context: ServerContext): Promise<string[] | undefined> {
    const { _meta, envelope, inputResponses } = context.mcpReq;
    const cwd = valueAt(_meta, [CODEX_STATE, "sandboxCwd"]);
    if (typeof cwd === "string") return cwd.startsWith("file:") ? pathsOf([{ uri: cwd }]) : [cwd];

    if (valueAt(envelope, ["io.modelcontextprotocol/clientCapabilities", "roots"])) {
      const response = inputResponse(inputResponses, "roots");
      return inputResponses && pathsOf(response.kind === "roots" ? response.roots : []);
    }
    const capability = this.server.getClientCapabilities()?.roots;
    if (!capability) return [];
    // Claude Code promises to tell of a change, but enters a worktree in silence.
    if (!capability.listChanged || this.agent(context) === "claude") this.#roots = undefined;
    this.#roots ??= this.server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).then(
      ({ roots }) => pathsOf(roots),
      () => [],
    );
    return this.#roots;
  }
}

/** A root on another machine is of no use here. */
const pathsOf = (roots: Root[]) =>
  roots.filter(({ uri }) => uri.startsWith("file:///")).map(({ uri }) => fileURLToPath(uri));
