import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../support/index.ts";

/** Depth first, with each folder's entries by the bytes of their names. */
export function inWalkOrder(paths: string[]): string[] {
  const key = (path: string) => Buffer.from(path.replaceAll("/", "\0"));
  return paths.toSorted((a, b) => Buffer.compare(key(a), key(b)));
}

function isLinkedWorktree(folder: string): boolean {
  const pointer = join(folder, ".git");
  return lstatSync(pointer).isFile() && readFileSync(pointer, "utf8").includes("/worktrees/");
}

/** The regular files that git lists, with those of submodules and nested clones. */
export function gitFiles(root: string): string[] {
  const entries = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  const files = entries.slice(0, -1).flatMap((entry) => {
    const path = join(root, entry);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats?.isFile() ? [entry] : [];
    return isLinkedWorktree(path) ? [] : gitFiles(path).map((file) => `${entry.replace(/\/$/, "")}/${file}`);
  });
  return inWalkOrder(files);
}
