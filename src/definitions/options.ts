/** The options of the calls that know definitions. They take a search's paths, filters and bounds. */
import { FILES_OPTIONS, type OptionTable, SEARCH_OPTIONS } from "../options/table.ts";
import type { FilesOptions, SearchOptions } from "../options/types.ts";

export interface OutlineOptions
  extends FilesOptions,
    Pick<SearchOptions, "encoding" | "maxBytes" | "maxTotalBytes"> {}

export interface DefinitionsOptions extends OutlineOptions, Pick<SearchOptions, "ignoreCase" | "smartCase"> {
  /** Bare or qualified: `open`, `Store.open` or `Store::open`. */
  name: string;
}

export interface UsesOptions
  extends DefinitionsOptions,
    Pick<SearchOptions, "context" | "before" | "after"> {}

const { encoding, maxBytes, maxTotalBytes, ignoreCase, smartCase, context, before, after, max, offset } =
  SEARCH_OPTIONS;

export const OUTLINE_OPTIONS = {
  ...FILES_OPTIONS,
  encoding,
  maxBytes,
  maxTotalBytes,
  max: { ...max, default: 10_000 },
} as const satisfies OptionTable;

export const DEFINITIONS_OPTIONS = {
  ...OUTLINE_OPTIONS,
  name: { kind: "text", flags: [], help: "A name, bare or qualified" },
  ignoreCase,
  smartCase,
  max,
  // The rows before the offset are held until all are ranked.
  offset: { ...offset, ceiling: max.ceiling },
} as const satisfies OptionTable;

export const USES_OPTIONS = { ...DEFINITIONS_OPTIONS, context, before, after } as const satisfies OptionTable;
