import { resolve } from "node:path";
import { usageError } from "../errors.ts";
import type { InventoryRequest, Place, SearchRequest } from "../native/contract.ts";
import { formatSize } from "../quantities.ts";
import { toLineRange } from "./check.ts";
import { globsOf, withSlashes } from "./globs.ts";
import {
  INVENTORY_OPTIONS,
  MAX_COLUMNS,
  MAX_LITERAL_BYTES,
  MAX_REGEX_BYTES,
  SEARCH_OPTIONS,
  tableForMode,
} from "./table.ts";
import type { CallOptions, InventoryOptions, SearchOptions } from "./types.ts";

/** Checked options become requests here, with every default filled in. */

export const toPlace = ({ root = ".", deny = [], confine }: CallOptions): Place => ({
  root: resolve(root),
  deny: deny.map(withSlashes),
  confine,
});

/** The targets, and the real paths of the lane files that were read. */
export type Targets = Pick<SearchRequest, "paths" | "patternFile" | "pathsFile">;

/** What the patterns and the caller decide. */
export type Matching = Pick<SearchRequest, "readings" | "positions" | "identifies">;

export function toSearchRequest(
  mode: SearchRequest["mode"],
  options: SearchOptions,
  place: Place,
  targets: Targets,
  matching: Matching,
): SearchRequest {
  const showsLines = mode === "matches";
  const onlyMatching = (options.onlyMatching ?? false) && !options.invert;
  const context = (side?: number) => (showsLines && !onlyMatching ? (side ?? options.context ?? 0) : 0);
  const { maxColumns } = options;
  return {
    kind: "search",
    root: place.root,
    deny: place.deny,
    confine: place.confine,
    mode,
    paths: targets.paths,
    patternFile: targets.patternFile,
    pathsFile: targets.pathsFile,
    readings: matching.readings,
    positions: showsLines && matching.positions,
    identifies: showsLines && matching.identifies,
    groups: options.groups ?? false,
    dotAll: (options.dotAll && options.multiline) ?? false,
    multiline: options.multiline ?? false,
    ignoreCase: options.ignoreCase ?? false,
    smartCase: options.smartCase ?? false,
    word: options.word ?? false,
    wholeLine: options.wholeLine ?? false,
    invert: options.invert ?? false,
    onlyMatching,
    hasInput: options.input !== undefined,
    trim: options.trim ?? false,
    maxColumns: maxColumns === undefined ? undefined : Math.min(maxColumns || MAX_COLUMNS, MAX_COLUMNS),
    totals: options.summary ?? false,
    binary: options.text,
    encoding: options.encoding,
    globs: globsOf(options, place.root),
    types: (options.types ?? []) as string[],
    typesNot: (options.typesNot ?? []) as string[],
    hidden: !options.noHidden,
    ignore: !options.noIgnore,
    maxDepth: options.maxDepth,
    before: context(options.before),
    after: context(options.after),
    symbols: showsLines && (options.symbols ?? false),
    offset: options.offset ?? 0,
    max: options.max ?? tableForMode(mode).max.default,
    maxCount: options.maxCount,
    maxBytes: options.maxBytes ?? SEARCH_OPTIONS.maxBytes.default,
    maxTotalBytes: options.maxTotalBytes ?? SEARCH_OPTIONS.maxTotalBytes.default,
    walkBudget: options.walkBudget ?? SEARCH_OPTIONS.walkBudget.default,
    maxOutputBytes: options.maxOutputBytes ?? SEARCH_OPTIONS.maxOutputBytes.default,
    timeoutMs: options.timeoutMs ?? SEARCH_OPTIONS.timeoutMs.default,
  };
}

export function toInventoryRequest(
  options: InventoryOptions,
  place: Place,
  paths: string[],
): InventoryRequest {
  return {
    kind: "inventory",
    ...place,
    paths,
    contents: options.contents ?? options.lines !== undefined,
    lines: toLineRange(options.lines),
    encoding: options.encoding,
    maxBytes: options.maxBytes ?? INVENTORY_OPTIONS.maxBytes.default,
    maxContentBytes: options.maxContentBytes ?? INVENTORY_OPTIONS.maxContentBytes.default,
    maxEntries: options.maxEntries ?? INVENTORY_OPTIONS.maxEntries.default,
    maxTotalBytes: options.maxTotalBytes ?? INVENTORY_OPTIONS.maxTotalBytes.default,
    maxTotalEntries: options.maxTotalEntries ?? INVENTORY_OPTIONS.maxTotalEntries.default,
    timeoutMs: options.timeoutMs ?? INVENTORY_OPTIONS.timeoutMs.default,
  };
}

/** The limit holds for all the patterns together. */
export function checkPatterns(patterns: Uint8Array[], regex: boolean): void {
  if (patterns.length === 0) throw usageError("a pattern is needed");
  let bytes = 0;
  for (const pattern of patterns) {
    if (pattern.length === 0) throw usageError("the pattern is empty");
    bytes += pattern.length;
  }
  const limit = regex ? MAX_REGEX_BYTES : MAX_LITERAL_BYTES;
  if (bytes > limit) {
    throw usageError(
      `the pattern is over ${formatSize(limit)}, the limit for a ${regex ? "regex" : "literal"}`,
    );
  }
}
