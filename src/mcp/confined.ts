import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { RepoSearchError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import type { CallOptions } from "../options/types.ts";
import { isWithin } from "../settings/folders.ts";
import { mayNameAnotherServer } from "./project.ts";
import type { Queries } from "./queries.ts";

/** The addon holds a call to the boundary, which is wider when the server has a subfolder of a repository. */
export function confined(queries: Queries, root: string, reach: string): Queries {
  if (reach === boundaryOf(root)) return queries;
  const checked = Object.entries(queries).map(([name, query]) => [
    name,
    (options: CallOptions) => {
      const outside = options.paths?.find((path) => leaves(root, path));
      if (outside === undefined) return query(options as never);
      throw new RepoSearchError(
        "outside-boundary",
        `${outside} is outside the folder that this server searches`,
      );
    },
  ]);
  return Object.fromEntries(checked);
}

/** `link/..` is one place when read as text and another on disk, so both have to be inside. */
function leaves(root: string, path: string): boolean {
  if (mayNameAnotherServer(root, path)) return true;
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
