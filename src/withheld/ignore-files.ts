/** `.cursorignore` and `.geminiignore`, which withhold files from an agent in git's ignore syntax. */
import { sep } from "node:path";
import { readSettingsText } from "../settings/read.ts";
import type { Surroundings } from "../settings/surroundings.ts";
import { type RuleGroup, under } from "./rule.ts";

export function ignoreFileRules(
  name: string,
  { workingFolders, mainCheckout, boundary }: Surroundings,
): RuleGroup[] {
  const groups = workingFolders.map((folder) => readRules(`${folder}${sep}${name}`, folder));
  // A worktree lacks a file that was never committed.
  return mainCheckout ? [...groups, readRules(`${mainCheckout}${sep}${name}`, boundary)] : groups;
}

function readRules(source: string, folder: string): RuleGroup {
  const lines = readSettingsText(source)
    .replace(/^\ufeff/, "")
    .split("\n");
  return lines.flatMap((written) => {
    const line = written.replace(/(?<!\\)\s+$/, "").trimStart();
    if (/^(#|!?\/?$)/.test(line)) return [];
    const sign = line.startsWith("!") ? "!" : "";
    const pattern = line.slice(sign.length);
    return { glob: sign + under(folder, /\/./.test(pattern) ? pattern : `**/${pattern}`), source };
  });
}
