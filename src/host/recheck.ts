import { isAbsolute } from "node:path";
import { usageError } from "../errors.ts";
import type { Job } from "../native/calls.ts";
import type { SearchRequest } from "../native/contract.ts";
import { checkOptions } from "../options/check.ts";
import { checkPatterns, toPlace, toSearchRequest } from "../options/request.ts";
import { tableForMode } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { libraryVocabulary } from "../options/vocabulary.ts";

/** A relative root would start at the host's working directory, which is the top of the drive. */
export function recheckRoot(root: unknown): string {
  if (typeof root === "string" && isAbsolute(root)) return root;
  throw usageError("root must be absolute");
}

/** Trusts no client: turns its request back into options, and puts those through the usual checks. */
export function recheck(request: SearchRequest, patterns: Uint8Array[]): Job {
  recheckRoot(request?.root);
  const { mode, paths, hidden, ignore, ...sameAsOptions } = request;
  const given: SearchOptions = {
    ...sameAsOptions,
    mode: mode === "list" ? "files" : mode,
    paths: paths?.length === 0 ? undefined : paths,
    noHidden: !hidden,
    noIgnore: !ignore,
  };
  const options = checkOptions(given, tableForMode(mode), libraryVocabulary);
  if (mode !== "list") checkPatterns(patterns, options.regex ?? false);
  const { patternFile, pathsFile } = options;
  return {
    request: toSearchRequest(mode, options, toPlace(options), { paths, patternFile, pathsFile }),
    patterns,
  };
}
