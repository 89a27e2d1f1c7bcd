#!/usr/bin/env node
import { version } from "../../package.json";
import { EXIT, reportFailure } from "../output/exit.ts";
import { print, STDOUT } from "../output/stdio.ts";
import { choose } from "./choose.ts";
import { COMMANDS, type CommandName, ctlHelp } from "./commands.ts";

/** Each loads only when it is asked for: the MCP SDK alone takes longer than any other command. */
const RUNNERS: Record<CommandName, () => Promise<(args: string[]) => Promise<number>>> = {
  init: async () => (await import("../setup/init.ts")).runInit,
  uninstall: async () => (await import("../setup/uninstall.ts")).runUninstall,
  doctor: async () => (await import("../setup/doctor.ts")).runDoctor,
  mcp: async () => (await import("../mcp/main.ts")).runMcp,
  index: async () => (await import("./index-command.ts")).runIndex,
  completions: async () => (await import("./completions.ts")).runCompletions,
};

const asksForHelp = (word?: string) => word === "--help" || word === "-h";

async function dispatch([first, ...args]: string[]): Promise<number> {
  if (asksForHelp(first) || first === "help") print(STDOUT, ctlHelp());
  else if (first === "--version" || first === "-V") print(STDOUT, `repo-search-ctl ${version}\n`);
  else {
    const name = choose("command", first, Object.keys(COMMANDS) as CommandName[]);
    if (!args.some(asksForHelp)) return (await RUNNERS[name]())(args);
    print(STDOUT, ctlHelp([name]));
  }
  return EXIT.complete;
}

const args = process.argv.slice(2);
dispatch(args)
  .catch((error) => reportFailure("repo-search-ctl", error, args.includes("--json")))
  .then((code) => {
    process.exitCode = code;
  });
