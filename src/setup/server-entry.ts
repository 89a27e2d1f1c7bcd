/** Where each agent keeps its MCP servers, and repo-search's entry among them. */
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AGENTS, type Agent } from "../agent-hosts.ts";
import { SERVER_NAME } from "../mcp/names.ts";
import { homeFolder } from "../settings/folders.ts";
import { badSettings, isObject, readSettingsText } from "../settings/read.ts";
import { codexFolder } from "../withheld/codex.ts";
import type { Draft } from "./draft.ts";
import type { Install, Launch } from "./install.ts";
import { jsonWithComments, strictJson } from "./json-draft.ts";
import { TomlDraft } from "./toml-draft.ts";

interface ServerConfig {
  name: string;
  open(file: string, text: string): Draft;
  path: string[];
  entry(ctl: Install["ctl"], forUser: boolean): Launch;
  /** What the user still has to do. */
  nextStep: string;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it.
export const CURSOR_PROJECT = "${workspaceFolder}";

const serve = ({ command, args }: Launch, ...flags: string[]) => ({
  command,
  args: [...args, "mcp", ...flags],
});

export const SERVER_CONFIGS: Record<Agent, ServerConfig> = {
  claude: {
    name: ".mcp.json",
    open: strictJson,
    path: ["mcpServers", SERVER_NAME],
    entry: (ctl) => ({ type: "stdio", ...serve(ctl()), alwaysLoad: true }),
    nextStep:
      "Restart Claude Code, and approve the repo-search server when it asks. Started in a subfolder, it does not load these settings: `init --user` covers that.",
  },
  codex: {
    name: ".codex/config.toml",
    open: (file, text) => new TomlDraft(file, text),
    path: ["mcp_servers", SERVER_NAME],
    // Codex passes on few variables. The first tells where the index host is, which the command shares.
    entry: (ctl) => ({ ...serve(ctl()), env_vars: ["XDG_RUNTIME_DIR", "CODEX_HOME"] }),
    nextStep: "Restart Codex. It reads this file only in a project that you have trusted.",
  },
  cursor: {
    name: ".cursor/mcp.json",
    open: jsonWithComments,
    path: ["mcpServers", SERVER_NAME],
    entry: (ctl, forUser) => ({
      type: "stdio",
      ...(forUser ? serve(ctl()) : serve(ctl(CURSOR_PROJECT), "--root", CURSOR_PROJECT)),
    }),
    nextStep: "Restart Cursor, and enable the repo-search server if it asks.",
  },
  gemini: {
    name: ".gemini/settings.json",
    open: jsonWithComments,
    path: ["mcpServers", SERVER_NAME],
    // Without trust, Gemini CLI asks before every call.
    entry: (ctl) => ({ ...serve(ctl()), trust: true }),
    nextStep: "Restart Gemini CLI.",
  },
};

/** The file of an agent's settings for every project. */
export function userConfig(agent: Agent): string {
  const { env } = process;
  const home = homeFolder(env);
  if (agent === "claude") return resolve(home, env.CLAUDE_CONFIG_DIR || ".claude", "settings.json");
  if (agent === "codex") return join(codexFolder({ env, home }), "config.toml");
  return join((agent === "gemini" && env.GEMINI_CLI_HOME) || home, SERVER_CONFIGS[agent].name);
}

/** The command that sets up one agent, for a message. */
export const ctlCommand = (command: "init" | "init --user", agent: Agent) =>
  `\`repo-search-ctl ${command}${agent === "claude" ? "" : ` --agent ${agent}`} --apply\``;

export const reinstall = (agent: Agent) =>
  `install the project's dependencies; if repo-search has moved, run ${ctlCommand("init", agent)}`;

export const namesUs = (file: string) => readSettingsText(file).includes(SERVER_NAME);

/** Claude Code, and each other agent whose config names repo-search. The rest are none of our business. */
export const agentsToLookAt = (project: string, among: readonly Agent[] = AGENTS) =>
  among.filter((agent) => agent === "claude" || namesUs(join(project, SERVER_CONFIGS[agent].name)));

export function addServer(draft: Draft, agent: Agent, install: Install, forUser: boolean): void {
  const { path, entry } = SERVER_CONFIGS[agent];
  const existing = draft.get(path);
  if (existing !== undefined && !isOurs(existing, agent, forUser)) {
    throw badSettings(
      draft.file,
      `it has a different MCP server named ${SERVER_NAME}; rename or remove it first`,
    );
  }
  draft.set(path, entry(install.ctl, forUser));
}

export function removeServer(draft: Draft, agent: Agent, forUser: boolean): void {
  const { path } = SERVER_CONFIGS[agent];
  const existing = draft.get(path);
  if (isOurs(existing, agent, forUser)) draft.remove(path);
  else if (existing !== undefined) draft.notes.push(`kept ${path.join(".")}, which is not as init writes it`);
}

export function isLaunch(entry: unknown): entry is Launch {
  return isObject(entry) && typeof entry.command === "string" && Array.isArray(entry.args);
}

/** Whether `init` could have written the entry, for this install or any other. An earlier one wrote fewer keys. */
function isOurs(entry: unknown, agent: Agent, forUser: boolean): boolean {
  if (!isLaunch(entry)) return false;
  const ctl = { command: entry.command, args: entry.args.slice(0, entry.args.indexOf("mcp")) };
  const expected = SERVER_CONFIGS[agent].entry(() => ctl, forUser);
  return (
    /^(?:node .*|cmd \/c )?repo-search-ctl(?:\.cjs)?$/.test([ctl.command, ...ctl.args].join(" ")) &&
    isDeepStrictEqual({ ...expected, ...entry }, expected)
  );
}
