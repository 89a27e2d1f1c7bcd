import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep, win32 } from "node:path";
import { deniedBySettings } from "../denied.ts";
import { RepoSearchError } from "../errors.ts";
import type { Repository } from "../library/repository.ts";
import { boundaryOf } from "../native/calls.ts";
import type { CallOptions } from "../options/types.ts";
import { isWithin } from "../settings/sources.ts";

/** The real path of the folder that the server serves for its whole life. */
export function resolveRoot(flag: string | undefined): string {
  const root = resolve(flag ?? (process.env.CLAUDE_PROJECT_DIR || "."));
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RepoSearchError("not-found", `the root ${root} is not a folder`);
  }
  return realpathSync.native(root);
}

export type Queries = Pick<Repository, "search" | "files" | "inventory">;

/** The tools get only this, so a path that one of them derives is checked like any other. */
export const confine = (repository: Repository, root: string): Queries => ({
  search: (options) => repository.search(placeIn(root, options)),
  files: (options = {}) => repository.files(placeIn(root, options)),
  inventory: (options) => repository.inventory(placeIn(root, options)),
});

/** Holds a call to the root, under the deny rules as they are now. */
function placeIn<Options extends CallOptions>(root: string, options: Options): Options {
  const boundary = boundaryOf(root);
  // The addon holds a call to the boundary, which is wider when the root is a subfolder of a repository.
  const outside = root === boundary ? undefined : options.paths?.find((path) => leaves(root, path));
  if (outside !== undefined) {
    throw new RepoSearchError(
      "outside-boundary",
      `${outside} is outside the folder that this server searches`,
    );
  }
  return { ...options, deny: deniedBySettings(root, boundary) };
}

/** `link/..` is one place when read as text and another on disk, so both have to be inside. */
function leaves(root: string, path: string): boolean {
  if (process.platform === "win32" && mayNameAnotherServer(root, path)) return true;
  const readings = [resolve(root, path), isAbsolute(path) ? path : root + sep + path];
  return readings.some((reading) => !isWithin(root, realAsFarAsItExists(reading)));
}

/** Merely resolving `\\server\share` logs on to that server, so such a path must spell out the root. */
export function mayNameAnotherServer(root: string, path: string): boolean {
  if (!/^[\\/]{2}/.test(path)) return false;
  const spelling = (each: string) => win32.join(win32.toNamespacedPath(each), "\\").toLowerCase();
  return path.split(/[\\/]/).includes("..") || !spelling(path).startsWith(spelling(root));
}

function realAsFarAsItExists(path: string): string {
  const missing: string[] = [];
  for (let existing = path; dirname(existing) !== existing; existing = dirname(existing)) {
    try {
      return join(realpathSync.native(existing), missing.reverse().join(sep));
    } catch {
      missing.push(basename(existing));
    }
  }
  return resolve(path);
}
