/** Where each agent keeps its MCP servers, and repo-search's entry among them. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SERVER_NAME } from "../mcp/names.ts";
import { badSettings, isObject, readSettingsText } from "../settings/read.ts";
import type { Draft } from "./draft.ts";
import type { Install, Launch } from "./install.ts";
import { jsonWithComments, strictJson } from "./json-draft.ts";
import { TomlDraft } from "./toml-draft.ts";

interface ServerConfig {
  name: string;
  open(file: string, text: string): Draft;
  path: string[];
  entry(ctl: Install["ctl"]): Launch;
  /** What the user still has to do. */
  nextStep: string;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it.
export const CURSOR_PROJECT = "${workspaceFolder}";

const serve = ({ command, args }: Launch, ...flags: string[]) => ({
  command,
  args: [...args, "mcp", ...flags],
});

export const AGENTS = ["claude", "codex", "cursor", "gemini"] as const;
export type Agent = (typeof AGENTS)[number];

export const SERVER_CONFIGS: Record<Agent, ServerConfig> = {
  claude: {
    name: ".mcp.json",
    open: strictJson,
    path: ["mcpServers", SERVER_NAME],
    entry: (ctl) => ({ type: "stdio", ...serve(ctl()), alwaysLoad: true }),
    nextStep: "Restart Claude Code, and approve the repo-search server when it asks.",
  },
  codex: {
    name: ".codex/config.toml",
    open: (file, text) => new TomlDraft(file, text),
    path: ["mcp_servers", SERVER_NAME],
    entry: (ctl) => serve(ctl()),
    nextStep: "Restart Codex. It reads this file only in a project that you have trusted.",
  },
  cursor: {
    name: ".cursor/mcp.json",
    open: jsonWithComments,
    path: ["mcpServers", SERVER_NAME],
    entry: (ctl) => ({ type: "stdio", ...serve(ctl(CURSOR_PROJECT), "--root", CURSOR_PROJECT) }),
    nextStep: "Restart Cursor, and enable the repo-search server if it asks.",
  },
  gemini: {
    name: ".gemini/settings.json",
    open: jsonWithComments,
    path: ["mcpServers", SERVER_NAME],
    entry: (ctl) => serve(ctl()),
    nextStep: "Restart Gemini CLI.",
  },
};

/** The command that sets up or removes one agent, for a message. */
export const ctlCommand = (command: "init" | "uninstall", agent: Agent) =>
  `\`repo-search-ctl ${command}${agent === "claude" ? "" : ` --agent ${agent}`} --apply\``;

/** Claude Code, and each other agent whose config names repo-search. The rest are none of our business. */
export function agentsToLookAt(project: string): Agent[] {
  const namesUs = (agent: Agent) =>
    readSettingsText(join(project, SERVER_CONFIGS[agent].name)).includes(SERVER_NAME);
  return AGENTS.filter((agent) => agent === "claude" || namesUs(agent));
}

export function addServer(draft: Draft, agent: Agent, install: Install): void {
  const { path, entry } = SERVER_CONFIGS[agent];
  const existing = draft.get(path);
  if (existing === undefined) {
    draft.add(path, entry(install.ctl));
  } else if (!isDeepStrictEqual(existing, entry(install.ctl))) {
    const fix = isOurs(existing, agent) ? `run ${ctlCommand("uninstall", agent)}` : "rename or remove it";
    throw badSettings(draft.file, `it has a different MCP server named ${SERVER_NAME}; ${fix} first`);
  }
}

export function removeServer(draft: Draft, agent: Agent): void {
  const { path } = SERVER_CONFIGS[agent];
  const existing = draft.get(path);
  if (isOurs(existing, agent)) draft.remove(path);
  else if (existing !== undefined) draft.notes.push(`kept ${path.join(".")}, which is not as init writes it`);
}

export function isLaunch(entry: unknown): entry is Launch {
  return isObject(entry) && typeof entry.command === "string" && Array.isArray(entry.args);
}

/** Whether `init` could have written the entry, for this install or any other. */
function isOurs(entry: unknown, agent: Agent): boolean {
  if (!isLaunch(entry)) return false;
  const ctl = { command: entry.command, args: entry.args.slice(0, entry.args.indexOf("mcp")) };
  return (
    /^(?:node .*|cmd \/c )?repo-search-ctl(?:\.cjs)?$/.test([ctl.command, ...ctl.args].join(" ")) &&
    isDeepStrictEqual(
      entry,
      SERVER_CONFIGS[agent].entry(() => ctl),
    )
  );
}
