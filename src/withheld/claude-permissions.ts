/** The `Read(...)` rules of Claude Code's `permissions.deny` and `permissions.ask`. */
import { posix } from "node:path";
import type { ClaudeSettings } from "../settings/claude.ts";
import { isWithin } from "../settings/folders.ts";
import { badSettings, textsAt } from "../settings/read.ts";
import { type RuleGroup, under, withSlashes } from "./rule.ts";

type List = "deny" | "ask";

export function permissionRules(settings: ClaudeSettings, list: List, home: string): RuleGroup[] {
  const relative: string[] = [];
  const anchored: string[] = [];
  for (const pattern of readPatterns(settings, list)) {
    if (pattern.startsWith("//")) anchored.push(`/${posix.normalize(pattern)}`);
    else if (pattern === "~" || pattern.startsWith("~/")) anchored.push(under(home, pattern.slice(1)));
    else if (pattern.startsWith("/"))
      anchored.push(...settings.anchors.map((folder) => under(folder, pattern)));
    else if (!pattern.startsWith("!")) relative.push(...relativeGlobs(pattern, settings));
    else relative.push(...relativeGlobs(pattern.slice(1), settings).map((glob) => `!${glob}`));
  }
  // An exception lifts only relative rules.
  return [relative, anchored].map((globs) =>
    globs.map((glob) => ({ glob, source: settings.file, asks: list === "ask" })),
  );
}

function readPatterns({ file, values }: ClaudeSettings, list: List): string[] {
  return textsAt(file, values, ["permissions", list]).flatMap((written) => {
    const rule = written.trim();
    if (rule !== "Read" && !rule.startsWith("Read(")) return [];
    if (rule === "Read" || rule === "Read()" || rule === "Read(*)") return "//**";
    if (!rule.endsWith(")")) throw badSettings(file, `a Read rule in permissions.${list} does not end in )`);
    return withSlashes(rule.slice("Read(".length, -1));
  });
}

function relativeGlobs(written: string, { workingFolders }: ClaudeSettings): string[] {
  const pattern = posix.normalize(written);
  // To Claude Code, `name` and `name/**` are denied at any depth, with or without `./`.
  if (!/^(?!\.\.?(\/|$))[^/]+(\/(\*\*)?)?$|^\*\*\//.test(pattern)) {
    return workingFolders.map((folder) => under(folder, pattern));
  }
  return workingFolders
    .filter((folder) => !workingFolders.some((outer) => outer !== folder && isWithin(outer, folder)))
    .map((folder) => under(folder, pattern.startsWith("**/") ? pattern : `**/${pattern}`));
}
