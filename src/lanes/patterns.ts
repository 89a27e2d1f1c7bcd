import { usageError } from "../errors.ts";
import type { Place } from "../native/contract.ts";
import { checkPatterns } from "../options/request.ts";
import { MAX_LITERAL_BYTES } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { nameIn } from "../options/vocabulary.ts";
import type { Caller } from "../query/caller.ts";
import { readLane } from "./read.ts";

export interface Patterns {
  patterns: Uint8Array[];
  /** The real path of the pattern file. */
  patternFile?: string;
}

/** The patterns as bytes, from the option or from the pattern file. */
export function gatherPatterns(options: SearchOptions, place: Place, caller: Caller): Patterns {
  const { pattern, patternFile } = options;
  if (pattern !== undefined && patternFile !== undefined) {
    const { vocabulary } = caller;
    throw usageError(
      `${nameIn(vocabulary, "pattern")} cannot be combined with ${nameIn(vocabulary, "patternFile")}`,
    );
  }
  const gathered =
    patternFile === undefined
      ? { patterns: [pattern ?? []].flat().map((each) => Buffer.from(each)) }
      : fromFile(patternFile, place, caller);
  checkPatterns(gathered.patterns, options.regex ?? false);
  return gathered;
}

function fromFile(path: string, place: Place, caller: Caller): Patterns {
  const { bytes, realPath } = readLane("pattern file", path, MAX_LITERAL_BYTES, place, caller);
  const ending = /\r?\n$/.exec(bytes.toString("latin1", Math.max(0, bytes.length - 2)))?.[0] ?? "";
  return { patterns: [bytes.subarray(0, bytes.length - ending.length)], patternFile: realPath };
}
