/**
 * The `Read(...)` deny rules of Claude Code's settings, which do not bind a subprocess unless it obeys them
 * itself. This runs on every start of the CLI, so it only reads and translates: the addon does the matching.
 */
import { posix, resolve, sep } from "node:path";
import { badSettings, isObject, parseSettings, readSettingsText } from "./settings/read.ts";
import { homeFolder, isWithin, type SettingsSource, settingsSources } from "./settings/sources.ts";

/** The rules in force for a call from `cwd`, in the syntax of `Place.deny`. */
export function deniedBySettings(cwd: string, boundary: string): string[] {
  const carved: string[] = [];
  const firm = new Set<string>();
  for (const source of settingsSources(resolve(cwd), boundary)) {
    const patterns = readPatterns(source.file);
    // A `!` rule lifts only relative rules of its own file. The last match wins, so such a file goes first,
    // and the exceptions of a second one are dropped: that can hide a file, but never show one.
    const carves = carved.length === 0 && patterns.some((pattern) => pattern.startsWith("!"));
    for (const pattern of patterns) {
      if (pattern.startsWith("!")) {
        if (carves) carved.push(...relativeRules(pattern.slice(1), source).map((rule) => `!${rule}`));
      } else if (carves && !/^~?\//.test(pattern)) {
        carved.push(...relativeRules(pattern, source));
      } else {
        for (const rule of rulesFor(pattern, source)) firm.add(rule);
      }
    }
  }
  return [...carved, ...firm];
}

function readPatterns(file: string): string[] {
  const { permissions = {} } = parseSettings(file, readSettingsText(file));
  const deny = isObject(permissions) ? (permissions.deny ?? []) : undefined;
  if (!Array.isArray(deny) || deny.some((rule) => typeof rule !== "string")) {
    throw badSettings(file, "permissions.deny is not a list of rules");
  }
  return deny.flatMap((written: string) => {
    const rule = written.trim();
    if (rule !== "Read" && !rule.startsWith("Read(")) return [];
    if (rule === "Read" || rule === "Read()" || rule === "Read(*)") return "//**";
    if (!rule.endsWith(")")) throw badSettings(file, "a Read rule in permissions.deny does not end in )");
    const pattern = rule.slice("Read(".length, -1);
    return sep === "/" ? pattern : fromWindows(pattern);
  });
}

function rulesFor(pattern: string, source: SettingsSource): string[] {
  if (pattern.startsWith("//")) return [`/${posix.normalize(pattern)}`];
  if (pattern === "~" || pattern.startsWith("~/")) return [under(homeFolder(), pattern.slice(1))];
  if (pattern.startsWith("/")) return source.anchors.map((folder) => under(folder, pattern));
  return relativeRules(pattern, source);
}

function relativeRules(written: string, { workingFolders }: SettingsSource): string[] {
  const pattern = posix.normalize(written);
  // To Claude Code, `name` and `name/**` are denied at any depth, with or without `./`.
  if (!/^(?!\.\.?(\/|$))[^/]+(\/(\*\*)?)?$|^\*\*\//.test(pattern)) {
    return workingFolders.map((folder) => under(folder, pattern));
  }
  return workingFolders
    .filter((folder) => !workingFolders.some((outer) => outer !== folder && isWithin(outer, folder)))
    .map((folder) => under(folder, pattern.startsWith("**/") ? pattern : `**/${pattern}`));
}

function under(folder: string, pattern: string): string {
  const literal = (sep === "/" ? folder : fromWindows(folder.replaceAll(sep, "/"))).replace(
    /[\\*?[\]{}]| $/g,
    "\\$&",
  );
  return `/${posix.join(literal, pattern)}`;
}

/** Claude Code matches `C:\x` as `/c/x`. In a rule, a backslash before a bracket is an escape. */
function fromWindows(path: string): string {
  return path
    .replace(/\\(?![[\]()])/g, "/")
    .replace(/^([a-z]):/i, (_, drive: string) => `//${drive.toLowerCase()}`);
}
