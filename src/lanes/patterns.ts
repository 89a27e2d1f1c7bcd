import { usageError } from "../errors.ts";
import type { Place } from "../native/contract.ts";
import { checkPatterns } from "../options/request.ts";
import { MAX_LITERAL_BYTES } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { nameIn } from "../options/vocabulary.ts";
import { type Reading, readingsOf } from "../patterns/readings.ts";
import type { Caller } from "../query/caller.ts";
import { readLane } from "./read.ts";

export interface Patterns {
  patterns: Uint8Array[];
  readings: Reading[];
  /** The caller left the reading open. */
  isAuto: boolean;
  /** The real path of the pattern file. */
  patternFile?: string;
}

/** The patterns as bytes: from the option and the file of patterns, or else from the pattern file. */
export function gatherPatterns(options: SearchOptions, place: Place, caller: Caller): Patterns {
  const { pattern, patternFile, patternsFile } = options;
  if (patternFile !== undefined && (pattern ?? patternsFile) !== undefined) {
    const other = nameIn(caller.vocabulary, pattern === undefined ? "patternsFile" : "pattern");
    throw usageError(`${other} cannot be combined with ${nameIn(caller.vocabulary, "patternFile")}`);
  }
  const given: Buffer[] = [pattern ?? []].flat().map((each) => Buffer.from(each));
  const path = patternFile ?? patternsFile;
  const file = path === undefined ? path : readLane("pattern file", path, MAX_LITERAL_BYTES, place, caller);
  const patterns = file ? given.concat(patternFile ? [whole(file.bytes)] : lines(file.bytes)) : given;
  const syntax = syntaxOf(options, caller);
  checkPatterns(patterns, syntax === "regex" || syntax === "basic");
  const readings = readingsOf(patterns, syntax, options.multiline ?? false);
  return { patterns, readings, isAuto: syntax === "auto", patternFile: file?.realPath };
}

function syntaxOf({ regex, syntax }: SearchOptions, { vocabulary }: Caller) {
  const implied = regex ? "regex" : "literal";
  if (syntax === undefined || regex === undefined || syntax === implied) return syntax ?? implied;
  throw usageError(
    `${nameIn(vocabulary, "regex")} and ${nameIn(vocabulary, "syntax")} contradict each other`,
  );
}

function whole(bytes: Buffer): Buffer {
  const ending = /\r?\n$/.exec(bytes.toString("latin1", Math.max(0, bytes.length - 2)))?.[0] ?? "";
  return bytes.subarray(0, bytes.length - ending.length);
}

/** An empty line would match every line, which nobody who leaves one in a list means. */
const lines = (bytes: Buffer) =>
  bytes
    .toString("latin1")
    .split(/\r?\n/)
    .flatMap((line) => (line === "" ? [] : Buffer.from(line, "latin1")));
