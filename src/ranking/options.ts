/** The options of `rank`, and of `files` with `fuzzy`. They take a search's paths, filters and bounds. */
import { FILES_OPTIONS, type OptionTable, SEARCH_OPTIONS } from "../options/table.ts";
import type { FilesOptions, SearchOptions } from "../options/types.ts";

export interface RankOptions
  extends FilesOptions,
    Pick<SearchOptions, "patternFile" | "encoding" | "maxBytes" | "maxTotalBytes"> {
  /** A few words, a question, an identifier in any casing, or a whole bug report. */
  query?: string;
}

export interface FuzzyOptions extends FilesOptions {
  /** A half-remembered name. Further words may be parts of it, or of its folder. */
  fuzzy: string;
}

export const MAX_QUERY_BYTES = 64 * 1024;
export const MAX_NAME_LENGTH = 256;

const { patternFile, encoding, maxBytes, maxTotalBytes, max, offset } = SEARCH_OPTIONS;

/** Each hit before the offset is worked out too. */
const best = (initial: number, ceiling: number) => ({
  max: { ...max, default: initial, ceiling },
  offset: { ...offset, ceiling },
});

export const RANK_OPTIONS = {
  ...FILES_OPTIONS,
  query: { kind: "text", flags: [], help: "What the code does" },
  patternFile,
  encoding,
  maxBytes,
  maxTotalBytes,
  ...best(10, 1000),
} as const satisfies OptionTable;

export const FUZZY_OPTIONS = {
  ...FILES_OPTIONS,
  fuzzy: {
    kind: "text",
    flags: ["--fuzzy"],
    value: "name",
    help: "With --files: the nearest to this name, best first",
  },
  ...best(20, 10_000),
} as const satisfies OptionTable;
