import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { deniedBySettings } from "../denied.ts";
import { RepoSearchError } from "../errors.ts";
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

/** Holds a call to the root, under the deny rules as they are now. */
export function placeIn<Options extends CallOptions>(root: string, options: Options): Options {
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
  const readings = [resolve(root, path), isAbsolute(path) ? path : root + sep + path];
  return readings.some((reading) => !isWithin(root, realAsFarAsItExists(reading)));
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
