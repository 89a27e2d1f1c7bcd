import type { Corpus } from "./corpora/corpus.ts";

export interface Settings {
  seed: string;
  /** Timed rounds of each comparison. */
  runs: number;
  /** Multiplies the number of drawn queries and edits, and the size of generated shapes. */
  scale: number;
  /** Stands in for the trees that a suite would choose. */
  corpus: Corpus | undefined;
  /** Data files of queries with known answers, and the folder of their repositories. */
  labelled: Record<"questions" | "reports" | "clones", string | undefined>;
}

export type Target = { atLeast: number } | { atMost: number };

export interface Figure {
  value: number;
  /** Follows the number, as in "× rg" or " MB". */
  unit: string;
  target?: Target | undefined;
}

export interface Result {
  /** Milliseconds, by tool. */
  times: Record<string, number>;
  figures: Figure[];
}

export interface Case {
  name: string;
  /** Puts the case's first figure, a ratio to ripgrep, in the chart under this label. */
  chart?: string | undefined;
  run(): Promise<Result>;
}

/** Listing the cases is free: corpora are prepared and queries drawn only by those that run. */
export type Suite = (settings: Settings) => Case[];

export function scaled(settings: Settings, count: number): number {
  return Math.max(1, Math.round(count * settings.scale));
}

/** How many times faster `ours` is than `peer`. */
export function speedup(times: Result["times"], ours: string, peer: string, atLeast?: number): Figure {
  return {
    value: (times[peer] ?? Number.NaN) / (times[ours] ?? Number.NaN),
    unit: `× ${peer}`,
    target: atLeast === undefined ? undefined : { atLeast },
  };
}

export function megabytes(bytes: number, what: string, target?: Target): Figure {
  return { value: bytes / 1e6, unit: ` MB ${what}`, target };
}

export function isMet(value: number, target: Target): boolean {
  return "atLeast" in target ? value >= target.atLeast : value <= target.atMost;
}

export function overBareNode(times: Result["times"], ours: string, atMost: number): Figure {
  const value = (times[ours] ?? Number.NaN) - (times["node -e 0"] ?? Number.NaN);
  return { value, unit: " ms over a bare Node", target: { atMost } };
}

/** An open repository should never be slower than a scan. */
export function indexOverScan(times: Result["times"]): Figure {
  return { ...speedup(times, "index", "scan", 1), unit: "× the scan with the index" };
}
