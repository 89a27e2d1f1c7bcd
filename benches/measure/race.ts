import type { Result } from "../bench.ts";

/** Does the work once and gives its time in ms. */
export type Contestant = () => number | Promise<number>;

export async function timeCall(call: () => unknown): Promise<number> {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Each tool's times over several rounds, reduced to one. */
export function summarize(rounds: Result["times"][], reduce: (values: number[]) => number): Result["times"] {
  const tools = Object.keys(rounds[0] ?? {});
  return Object.fromEntries(
    tools.map((tool) => [tool, reduce(rounds.flatMap((round) => round[tool] ?? []))]),
  );
}

/** Medians of `runs` rounds. The tools take turns, in an order that flips, so drift hits all alike. */
export async function race(runs: number, contestants: Record<string, Contestant>): Promise<Result["times"]> {
  const entries = Object.entries(contestants);
  const rounds: Result["times"][] = [];
  for (let run = 0; run < runs; run++) {
    const round: Result["times"] = {};
    for (const [tool, contestant] of run % 2 ? entries.toReversed() : entries)
      round[tool] = await contestant();
    rounds.push(round);
  }
  return summarize(rounds, median);
}
