import { isUtf8 } from "node:buffer";
import { sep } from "node:path";
import { usageError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import type { Place } from "../native/contract.ts";
import { MAX_PATHS_FILE_BYTES, SEARCH_OPTIONS } from "../options/table.ts";
import type { CallOptions } from "../options/types.ts";
import { formatNumber } from "../quantities.ts";
import type { Caller } from "../query/caller.ts";
import { readLane } from "./read.ts";

export interface Paths {
  paths: string[];
  /** The real path of the paths file. */
  pathsFile?: string;
  /** The lines of a paths file from outside the boundary, which must not be shown. */
  privateLines?: string[];
}

/** The targets, from the option and from the paths file. */
export function gatherPaths({ paths = [], pathsFile }: CallOptions, place: Place, caller: Caller): Paths {
  if (pathsFile === undefined) return { paths: paths as string[] };

  const { bytes, realPath } = readLane("paths file", pathsFile, MAX_PATHS_FILE_BYTES, place, caller);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw usageError("the paths file must hold one path a line, in UTF-8 or in UTF-16 with a BOM");
  }
  const lines = bytes.toString().split(/\r?\n/);
  const listed = lines.filter((line) => line !== "");
  if (listed.length === 0) throw usageError("the paths file lists no path");
  const { ceiling } = SEARCH_OPTIONS.paths;
  if (paths.length + listed.length > ceiling)
    throw usageError(`at most ${formatNumber(ceiling)} paths can be named`);

  const isPrivate = realPath !== undefined && !realPath.startsWith(boundaryOf(place.root) + sep);
  return { paths: paths.concat(listed), pathsFile: realPath, privateLines: isPrivate ? lines : undefined };
}
