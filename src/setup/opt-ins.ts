/**
 * `--allow-reads` and `--accept-edits`. Claude Code's settings have no place for a note, so a flag of the hook
 * records each, and `uninstall` takes back only what `init` did.
 */
import { deciding, readClaudeSettings } from "../settings/claude.ts";
import { badSettings, valueAt } from "../settings/read.ts";
import { surroundingsOf } from "../settings/surroundings.ts";
import { introducerIn } from "./claude-hooks.ts";
import type { JsonDraft } from "./json-draft.ts";

export const ALLOW = ["permissions", "allow"];
const MODE = ["permissions", "defaultMode"];

/**
 * Commands that Claude Code asks about, although no flag makes them write, run a program or print a file. Those that
 * it allows by itself, such as `git log`, are left to it, because it checks their flags and a rule would not.
 * Left out: `git diff-tree` (--output, --ext-diff), `git var` and `printenv` (secrets), `join` (prints any file).
 */
export const READ_RULES = [
  ...["check-attr", "check-ignore", "check-mailmap", "check-ref-format", "cherry", "count-objects"]
    .concat("ls-tree", "name-rev", "show-branch", "show-ref")
    .map((command) => `git ${command} *`),
  // With other arguments, symbolic-ref writes.
  ...["git --version", "git symbolic-ref HEAD", "git symbolic-ref --short HEAD"],
  ...["cksum *", "factor *", "pathchk *", "logname", "tty", "users"],
].map((command) => `Bash(${command})`);

export interface OptIns {
  allowReads: boolean;
  acceptEdits: boolean;
}

const READS = "--added=reads";
/** The mode that was there before follows, after a colon. */
const EDITS = "--added=edits";

function recorded(draft: JsonDraft) {
  const flags = introducerIn(draft)?.line.split(" ") ?? [];
  return { reads: flags.find((flag) => flag === READS), edits: flags.find((flag) => flag.startsWith(EDITS)) };
}

/** Returns the flags that record the opt-ins, those of earlier runs included. */
export function addOptIns(draft: JsonDraft, { allowReads, acceptEdits }: OptIns): string[] {
  let { reads, edits } = recorded(draft);
  if (allowReads) {
    // The first time, a rule that the user has too is added again, so that theirs outlasts `uninstall`.
    for (const rule of READ_RULES) if (!reads || !draft.list(ALLOW).includes(rule)) draft.append(ALLOW, rule);
    reads = READS;
  }
  const mode = draft.get(MODE);
  if (acceptEdits && mode !== "acceptEdits") {
    if (!/^\w+$/.test(`${mode}`)) throw badSettings(draft.file, `${MODE.join(".")} is not a mode`);
    draft.set(MODE, "acceptEdits");
    edits = mode === undefined ? EDITS : `${EDITS}:${mode}`;
  }
  return [reads, edits].filter((flag) => flag !== undefined);
}

export function removeOptIns(draft: JsonDraft): void {
  const { reads, edits } = recorded(draft);
  if (edits && draft.get(MODE) === "acceptEdits") {
    const before = edits.split(":")[1];
    if (before) draft.set(MODE, before);
    else draft.remove(MODE);
  }
  if (reads) for (const rule of READ_RULES) draft.removeItem(ALLOW, rule);
}

export function refuseIfPromptsAreOff(project: string): void {
  const settings = deciding(readClaudeSettings(surroundingsOf(project, project, process.env)), MODE);
  const bypassing = settings.find(({ values }) => valueAt(values, MODE) === "bypassPermissions");
  if (bypassing) {
    throw badSettings(
      bypassing.file,
      "its permission mode is bypassPermissions, so there is no prompt for --allow-reads or --accept-edits to remove",
    );
  }
}
