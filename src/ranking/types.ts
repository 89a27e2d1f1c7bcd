import type { ContextLine, Definition, FilesResult, Report } from "../results/types.ts";

/** A definition, or a passage where none is known. */
export interface Hit {
  /** Relative to the root, with `/`. */
  file: string;
  startLine: number;
  endLine: number;
  symbol?: Definition;
  /** Compares the hits of one answer, and nothing else. */
  score: number;
  /** Its most telling lines, in order. */
  lines: ContextLine[];
}

export interface RankResult extends Report {
  /** Best first. */
  hits: Hit[];
}

export interface FuzzyResult extends FilesResult {
  /** For each of `files`, the indexes of the characters that match. */
  positions: number[][];
}
