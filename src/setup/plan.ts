/** What `init` and `uninstall` share: every file is read and drafted before any is written. */

import { AGENTS, type Agent } from "../agent-hosts.ts";
import { choose } from "../ctl/choose.ts";
import { RepoSearchError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import { escapeLine } from "../output/escape.ts";
import { print, STDOUT } from "../output/stdio.ts";
import { homeFolder } from "../settings/folders.ts";
import { ConfigFile } from "./config-file.ts";
import type { Draft } from "./draft.ts";
import { projectAround } from "./install.ts";

export const PLAN_FLAGS = {
  apply: { type: "boolean" },
  user: { type: "boolean", default: false },
  agent: { type: "string", multiple: true },
} as const;

export const chooseAgents = (names: string[]): Agent[] =>
  [...new Set(names.flatMap((list) => list.split(",")))].map((name) =>
    choose("name after --agent", name, AGENTS),
  );

export const say = (lines: string[]) => print(STDOUT, lines.map((line) => `${escapeLine(line)}\n`).join(""));

export class Plan {
  /** The project, or the home folder for the user's own settings. */
  readonly top: string;
  private readonly drafts = new Map<ConfigFile, Draft>();

  constructor(forUser = false) {
    const home = homeFolder(process.env);
    this.top = forUser ? home : projectAround(process.cwd(), boundaryOf(process.cwd()));
    if (!forUser && this.top === home) {
      throw new RepoSearchError(
        "settings",
        "the home folder holds your own agent settings; run this in a project, or add --user",
      );
    }
  }

  draft<Kind extends Draft>(name: string, open: (file: string, text: string) => Kind): Kind {
    const file = new ConfigFile(this.top, name);
    const draft = open(file.path, file.text);
    this.drafts.set(file, draft);
    return draft;
  }

  /** Shows the changes, and makes them if `apply` is set. Returns whether there are any. */
  finish(apply = false): boolean {
    const changed = [...this.drafts].filter(([file, draft]) => draft.text !== file.text);
    for (const [file] of changed) file.assertWritable();
    if (apply) for (const [file, draft] of changed) file.save(draft.text);

    say([`In ${this.top}:`]);
    for (const [file, { changes, notes }] of this.drafts) {
      const lines = [...changes, ...notes];
      if (lines.length > 0) say([file.name, ...lines.map((line) => `  ${line}`)]);
    }
    if (changed.length === 0) say(["Nothing to change."]);
    else say([apply ? "Done." : "Nothing was written. Run this again with --apply to make these changes."]);
    return changed.length > 0;
  }
}
