/** A new user, with a home folder of their own, who talks to hosts. */
import { dirname } from "node:path";
import { scratchFolder, type Tree, writeTree } from "../../support/scratch.ts";
import type { Host } from "./hosts.ts";
import { runIsolated } from "./isolated.ts";
import { type Script, startModel, type Transcript } from "./model.ts";

export interface Setting {
  /** Where the host starts, if not at the top of the project. */
  cwd?: string;
  flags?: string[];
  env?: Record<string, string>;
  etc?: Tree;
  /** The scripts of subagents, by their prompts. */
  subagents?: Record<string, Script>;
}

const PROMPT = "Play the main script.";

export class User {
  readonly home = scratchFolder();
  readonly env = {
    HOME: this.home,
    XDG_RUNTIME_DIR: scratchFolder(),
    TMPDIR: scratchFolder(),
    SHELL: "/bin/bash",
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
  };

  /** Runs a command that must succeed. */
  async run(cwd: string, ...command: string[]): Promise<string> {
    const { status, output } = await runIsolated(command, { cwd, env: this.env });
    if (status !== 0) throw new Error(`${command.join(" ")} exited with ${status}:\n${output}`);
    return output;
  }

  /** Holds one conversation in `project`, to the end of its script. */
  async converse(host: Host, project: string, script: Script, setting: Setting = {}) {
    const { cwd = project, flags = [], env, etc, subagents } = setting;
    // Codex runs a login shell, and the system's profile resets the path.
    writeTree(this.home, { ".bash_profile": `export PATH='${this.env.PATH}'\n` });
    const model = await startModel(host.api, { [PROMPT]: script, ...subagents });
    host.trust(this.home, [...new Set([project, cwd])]);
    const { output } = await runIsolated([...host.command(PROMPT, model.url), ...flags], {
      cwd,
      env: { ...this.env, ...host.env(model.url), ...env },
      etc,
    }).finally(model.stop);
    const main = model.transcripts[PROMPT];
    if (main?.results.length !== script.length) {
      throw new Error(`${host.name} stopped early, after ${JSON.stringify(main?.results)}:\n${output}`);
    }
    return { ...main, output, subagents: model.transcripts as Record<string, Transcript> };
  }
}
