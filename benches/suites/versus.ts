import type { Result } from "../bench.ts";
import { timeCommand } from "../measure/process.ts";
import { type Contestant, race, timeCall } from "../measure/race.ts";
import { checkAgainstRipgrep } from "../tools/agree.ts";
import type { Query } from "../tools/query.ts";
import { ask } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";

/** Checks a scan's answer, which also warms the page cache, then races it with ripgrep and any `others`. */
export async function scanVersusRipgrep(
  root: string,
  query: Query,
  runs: number,
  others: Record<string, Contestant> = {},
): Promise<Result["times"]> {
  checkAgainstRipgrep(root, query, await ask(root, query));
  // Unsorted, ripgrep's first rows are whichever it meets first, which is not the same question.
  const order = query.first === undefined ? [] : ["--sort=path"];
  return race(runs, {
    scan: () => timeCall(() => ask(root, query)),
    rg: () => timeCommand(ripgrep(root, query, ...order)),
    ...(order.length > 0 && { "rg unsorted": () => timeCommand(ripgrep(root, query)) }),
    ...others,
  });
}
