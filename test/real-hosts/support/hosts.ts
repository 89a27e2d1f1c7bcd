/** How each real host is started against the stand-in, and what it calls its tools. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeTree } from "../../support/scratch.ts";
import { anthropic, google, openai } from "./apis.ts";
import type { Api, Call } from "./model.ts";

export interface Host {
  name: "claude" | "codex" | "gemini";
  api: Api;
  /** What a user does once by hand: trust the project and approve its servers. */
  trust(home: string, folders: string[]): void;
  /** With nobody to ask, a call that would prompt is refused. */
  command(prompt: string, url: string): string[];
  env(url: string): Record<string, string>;
  tool(name: string, input?: Call["input"]): Call;
  shell(command: string): Call;
}

const installed = (path: string) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

const existing = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");

function extendJson(home: string, name: string, more: object): void {
  writeTree(home, { [name]: JSON.stringify({ ...JSON.parse(existing(join(home, name)) || "{}"), ...more }) });
}

export const CLAUDE_PROGRAM = installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);

export const claude: Host = {
  name: "claude",
  api: anthropic,
  trust(home, folders) {
    const trusted = { hasTrustDialogAccepted: true, enableAllProjectMcpServers: true };
    const projects = Object.fromEntries(folders.map((folder) => [folder, trusted]));
    extendJson(home, ".claude.json", { hasCompletedOnboarding: true, projects });
  },
  command: (prompt) => [CLAUDE_PROGRAM, "-p", prompt],
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    MCP_CONNECT_TIMEOUT_MS: "60000",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  }),
  tool: (name, input = {}) => ({ name: `mcp__repo-search__${name}`, input }),
  shell: (command) => ({ name: "Bash", input: { command } }),
};

export const claudeWithPlugin: Host = {
  ...claude,
  tool: (name, input = {}) => ({ name: `mcp__plugin_repo-search_repo-search__${name}`, input }),
};

export const codex: Host = {
  name: "codex",
  api: openai,
  trust(home, folders) {
    const config = existing(join(home, ".codex/config.toml"));
    const tables = folders.map((folder) => `\n[projects."${folder}"]\ntrust_level = "trusted"\n`);
    const missing = tables.filter((table) => !config.includes(table));
    writeTree(home, { ".codex/config.toml": config + missing.join("") });
  },
  command: (prompt, url) => [
    ...[process.execPath, installed("@openai/codex/bin/codex.js"), "exec", "--model", "scripted"],
    ...["-c", 'model_provider="scripted"', "-c", "analytics.enabled=false"],
    // The stand-in answers at once, so on a busy machine the first turn could come before the server's tools.
    ...["-c", "mcp_optional_startup_grace_ms=60000"],
    ...["-c", `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="DUMMY_KEY"}`],
    prompt,
  ],
  env: () => ({ DUMMY_KEY: "dummy" }),
  tool: (name, input = {}) => ({ namespace: "mcp__repo_search", name, input }),
  shell: (cmd) => ({ name: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
};

export const gemini: Host = {
  name: "gemini",
  api: google,
  trust(home, folders) {
    const trusted = Object.fromEntries(folders.map((folder) => [folder, "TRUST_FOLDER"]));
    extendJson(home, ".gemini/trustedFolders.json", trusted);
    extendJson(home, ".gemini/settings.json", {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
    });
  },
  command: (prompt) => [
    ...[process.execPath, installed("@google/gemini-cli/bundle/gemini.js")],
    ...["--model", "gemini-2.5-pro", "--prompt", prompt],
  ],
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_NO_RELAUNCH: "true" }),
  tool: (name, input = {}) => ({
    name: `mcp_repo-search_${name}`,
    input: { ...input, wait_for_previous: true },
  }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
};
