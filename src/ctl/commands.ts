/** The commands of repo-search-ctl, for its help and its completions. */
export interface CtlCommand {
  usage: string;
  help: string;
  /** Subcommands and flags. */
  words: string[];
}

export const INDEX_ACTIONS = ["start", "stop", "status", "rebuild", "serve"] as const;
export const SHELLS = ["bash", "zsh", "fish"] as const;

export const COMMANDS = {
  init: {
    usage: "[--apply] [--agent claude|codex|cursor|gemini] [--read-lane]",
    help: "Set up a coding agent in this project; previews unless --apply is given",
    words: ["--apply", "--agent", "--read-lane"],
  },
  uninstall: {
    usage: "[--apply] [--agent claude|codex|cursor|gemini]",
    help: "Remove what init added",
    words: ["--apply", "--agent"],
  },
  doctor: {
    usage: "[--json]",
    help: "Check the install, and name the fix for each failure",
    words: ["--json"],
  },
  mcp: { usage: "[--root <folder>]", help: "Run the MCP server on stdio", words: ["--root"] },
  index: {
    usage: `${INDEX_ACTIONS.join("|")} [--wait] [--json]`,
    help: "Manage the host that keeps warm indexes for the CLI",
    words: [...INDEX_ACTIONS, "--wait", "--json"],
  },
  completions: { usage: SHELLS.join("|"), help: "Print a shell's completion script", words: [...SHELLS] },
} satisfies Record<string, CtlCommand>;

export type CommandName = keyof typeof COMMANDS;

export function ctlHelp(names = Object.keys(COMMANDS) as CommandName[]): string {
  const entries = names.map(
    (name) => `  repo-search-ctl ${name} ${COMMANDS[name].usage}\n      ${COMMANDS[name].help}\n`,
  );
  return `Usage:\n${entries.join("")}`;
}
