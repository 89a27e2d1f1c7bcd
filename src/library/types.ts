import type { SearchOptions as Checked, SearchMode } from "../options/types.ts";

type PatternSource = "pattern" | "patterns" | "patternFile" | "patternsFile";

type With<Source extends PatternSource> = Required<Pick<Checked, Source>>;

/** A search needs a pattern, which comes from one of four options. `Mode` decides the type of its result. */
export type SearchOptions<Mode extends SearchMode = "matches"> = Checked<Mode> &
  (With<"pattern"> | With<"patterns"> | With<"patternFile"> | With<"patternsFile">);

/** Options for a method of an open repository, whose root is fixed. */
export type Rooted<Options> = Options extends unknown ? Omit<Options, "root"> : never;
