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
    usage:
      "[--apply] [--agent claude|codex|cursor|gemini] [--user] [--read-lane] [--allow-reads] [--accept-edits]",
    help: "Set up a coding agent in this project, or with --user in all; previews unless --apply is given",
    words: ["--apply", "--agent", "--user", "--read-lane", "--allow-reads", "--accept-edits"],
  },
  uninstall: {
    usage: "[--apply] [--agent claude|codex|cursor|gemini] [--user]",
    help: "Remove what init added",
    words: ["--apply", "--agent", "--user"],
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
