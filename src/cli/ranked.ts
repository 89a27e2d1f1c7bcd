/** `--rank`, and `--files` with `--fuzzy`. */
import { toJsonLine } from "../output/escape.ts";
import { renderFiles } from "../output/files.ts";
import { renderHits, renderHitsFooter } from "../output/hits.ts";
import { renderIncomplete, renderSummary } from "../output/report.ts";
import { printBuffered } from "../output/stdio.ts";
import type { Caller } from "../query/caller.ts";
import type { Engine } from "../query/search.ts";
import type { RankOptions } from "../ranking/options.ts";
import { findFiles, isFuzzy, rankHits } from "../ranking/queries.ts";
import type { FuzzyResult, RankResult } from "../ranking/types.ts";
import type { CommandContext } from "./context.ts";
import type { Display } from "./flags.ts";
import { paletteFor } from "./present.ts";
import { type Audience, presentSized } from "./sized.ts";

/** Returns the exit code. */
export async function runRanked(
  { pattern, ...options }: RankOptions & { pattern?: string[] },
  caller: Caller,
  engine: Engine,
  audience: Audience,
): Promise<number> {
  const { display } = audience.invocation;
  const result = await (isFuzzy(options)
    ? findFiles(options, caller, engine)
    : rankHits({ ...options, query: pattern?.join(" ") }, caller, engine));
  return presentSized(result, (shown, into) => present(shown, display, into), audience);
}

function present(result: RankResult | FuzzyResult, display: Display, context: CommandContext): void {
  const { stdout, stderr } = context;
  const palette = paletteFor(stdout.isTerminal(), display, context);
  const withStats = display.stats ?? false;
  if (display.json) {
    const cut = "files" in result && { positions: result.positions.slice(0, result.files.length) };
    stdout.write(toJsonLine({ ...result, ...cut }));
  } else if ("hits" in result) {
    printBuffered(stdout, (write) => {
      renderHits(result.hits, palette, write);
      write(renderHitsFooter(result, result.incomplete, palette, withStats));
    });
  } else {
    // Other programs read a list of files, so stdout holds that alone.
    const style = { palette, grouped: false, pathEnd: display.null ? ("\0" as const) : undefined };
    printBuffered(stdout, (write) =>
      renderFiles(result.files, style, display.null === true && !stdout.isTerminal(), write),
    );
    const aside = paletteFor(stderr.isTerminal(), display, context);
    stderr.write(renderSummary(result, aside, withStats) + renderIncomplete(result.incomplete, aside));
  }
}
