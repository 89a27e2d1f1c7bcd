import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import type { Environment } from "../agent-hosts.ts";
import { readSettingsText } from "./read.ts";

export function homeFolder(env: Environment): string {
  // Loading node:os costs more than reading all the settings.
  const named = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  return resolve(named || process.getBuiltinModule("node:os").homedir());
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...ancestors(parent)];
}

/** The path with its links resolved, or as it is if it leads nowhere. */
export function realOrSame(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The git folder that the checkout at `top` shares with the other worktrees of its repository. */
export function sharedGitFolder(top: string): string | undefined {
  const git = `${top}${sep}.git`;
  if (existsSync(`${git}${sep}HEAD`)) return git;
  if (!existsSync(git) || !statSync(git).isFile()) return undefined;
  const named = /^gitdir: (.+)/.exec(readSettingsText(git))?.[1];
  if (!named) return undefined;
  const own = resolve(top, named);
  return realOrSame(resolve(own, readSettingsText(`${own}${sep}commondir`).trim()));
}

/** The main checkout, if `top` is a linked worktree of one. */
export function mainCheckoutOf(top: string): string | undefined {
  const shared = sharedGitFolder(top);
  return shared && basename(shared) === ".git" && dirname(shared) !== top ? dirname(shared) : undefined;
}
