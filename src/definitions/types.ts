import type { FoundDefinition, UseRank } from "../native/contract.ts";
import type { Match, Report } from "../results/types.ts";

export interface OutlineResult extends Report {
  definitions: FoundDefinition[];
}

export interface DefinitionsResult extends OutlineResult {
  /** How many there are, on this page or not. */
  total: number;
  /** For a name that has no definition, the nearest that have one. */
  nearest: string[];
}

/** A line that holds the name. Where it does so twice, `role` is the first that applies, in the order of the rows. */
export interface Use extends Match, UseRank {}

export interface UsesResult extends Report {
  matches: Use[];
  /** How many lines hold the name, on this page or not. */
  total: number;
}
