/** Sandboxes close and open whole folders, and the entry nearest to a path decides. */
import { resolve } from "node:path";
import { ancestors, isWithin, realOrSame } from "../settings/folders.ts";
import { type RuleGroup, under } from "./rule.ts";

export interface PathAccess {
  /** Absolute. */
  path: string;
  /** The part from the first wildcard on, if there is one. */
  pattern: string;
  readable: boolean;
  source: string;
}

/** Reads a path as sandboxes write it: absolute, from `~`, or from `base`, and perhaps with wildcards. */
export function locate(written: string, base: string, home: string): Pick<PathAccess, "path" | "pattern"> {
  const names = written.replace(/\/\*\*$/, "/").split(process.platform === "win32" ? /[\\/]/ : "/");
  const wild = names.findIndex((name) => /[*?[]/.test(name));
  const pattern = wild < 0 ? "" : names.splice(wild).join("/");
  const literal = names.map((name) => `${name}/`).join("");
  return {
    path: literal.startsWith("~/") ? resolve(home, `./${literal.slice(2)}`) : resolve(base, literal),
    pattern,
  };
}

/** A wildcard that closes always holds, and one that opens is passed over: that can hide a file, but never show one. */
export function accessRules(all: PathAccess[], boundary: string): RuleGroup[] {
  const wildcards = all.filter(({ pattern, readable }) => pattern && !readable);
  const exact = all
    .filter(({ pattern }) => !pattern)
    .map((entry) => ({ ...entry, path: realOrSame(entry.path) }))
    // Outer before inner. Of two entries for one path, the one that closes it decides.
    .sort((a, b) => a.path.length - b.path.length || Number(b.readable) - Number(a.readable));
  const deciderOf = (path: string) => exact.findLast((entry) => isWithin(entry.path, path));
  const opened = exact.filter((entry) => entry.readable && deciderOf(entry.path) === entry);
  const leadsToOpened = (folder: string) =>
    opened.some(({ path }) => isWithin(folder, path) && isWithin(boundary, path));

  // Nothing below a denied folder can be an exception, so the folders on the way to an opened path stay open,
  // and their other entries are denied.
  const folders = new Set([boundary, ...exact.flatMap(({ path }) => [path, ...ancestors(path)])]);
  const rules: RuleGroup = [];
  for (const folder of [...folders].sort((a, b) => a.length - b.length)) {
    const decider = deciderOf(folder);
    const isAbove = folder !== boundary && isWithin(folder, boundary);
    if (!decider || isAbove) continue;
    const add = (glob: string) => rules.push({ glob, source: decider.source });
    const isPassable = decider.readable || leadsToOpened(folder);
    const isListedShut = rules.some(({ glob }) => glob === under(resolve(folder, ".."), "*"));
    if (isPassable && isListedShut) add(`!${under(folder)}`);
    if (decider.readable) continue;
    if (isPassable) add(under(folder, "*"));
    else if (decider.path === folder || folder === boundary) add(under(folder));
  }
  return [rules, wildcards.map(({ path, pattern, source }) => ({ glob: under(path, pattern), source }))];
}
