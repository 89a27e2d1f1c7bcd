/** The agent hosts that repo-search knows: how to tell each one, and how much of an answer it passes on whole. */

export const AGENTS = ["claude", "codex", "cursor", "gemini"] as const;
export type Agent = (typeof AGENTS)[number];

export type Environment = NodeJS.ProcessEnv;

/** Set for the commands that each host runs. */
const VARIABLES: Record<Agent, string[]> = {
  claude: ["CLAUDECODE"],
  codex: ["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  cursor: ["CURSOR_AGENT"],
  gemini: ["GEMINI_CLI"],
};

/** None for a person's shell, and several when one agent has started another. */
export const agentsRunning = (env: Environment): Agent[] =>
  AGENTS.filter((agent) => VARIABLES[agent].some((name) => env[name]));

const CLIENT_NAMES: Record<Agent, RegExp> = {
  claude: /^claude-code\b/i,
  codex: /^codex\b/i,
  cursor: /^cursor\b/i,
  gemini: /^gemini-cli\b/i,
};

/** The host behind an MCP client's name. */
export const agentNamed = (client = ""): Agent | undefined =>
  AGENTS.find((agent) => CLIENT_NAMES[agent].test(client));

interface Limits {
  command: number;
  /** A command that exits with anything but 0, as an incomplete answer does. */
  failedCommand: number;
  tool: number;
}

/** Beyond these sizes a host cuts out the middle, or shows only a preview. Cursor's are not published. */
const LIMITS: Partial<Record<Agent, Limits>> = {
  claude: { command: 30_000, failedCommand: 10_000, tool: 50_000 },
  codex: { command: 10_000, failedCommand: 10_000, tool: 12_000 },
  gemini: { command: 40_000, failedCommand: 40_000, tool: 40_000 },
};

/** For the host's own lines around an answer, such as the exit code. */
const FRAME_BYTES = 400;
const LEAST_ROOM = 1024;

/** The bytes that every one of `agents` passes on, within any limits that the user has `configured`. */
export function roomUnder(agents: Agent[], kind: keyof Limits, configured: number[] = []): number {
  const limits = agents.flatMap((agent) => LIMITS[agent]?.[kind] ?? []);
  return Math.max(LEAST_ROOM, Math.min(...limits, ...configured.filter((limit) => limit > 0)) - FRAME_BYTES);
}
