import type { Hit, RankResult } from "../ranking/types.ts";
import type { Incomplete } from "../results/types.ts";
import { escapeLine, escapeName } from "./escape.ts";
import type { Sink } from "./matches.ts";
import { renderIncomplete, renderSummary } from "./report.ts";
import type { Palette } from "./style.ts";

/** Enough to judge a hit by, and few enough for ten hits to fit in about 2 KB. */
const LINE_LENGTH = 90;

/** `file:first-last`, which an inventory can read, and below it the telling lines without their indent. */
export function renderHits(hits: Hit[], palette: Palette, write: Sink): void {
  for (const { file, startLine, endLine, symbol, lines } of hits) {
    const name = symbol ? `  ${palette.faint(`[${symbol.kind} ${escapeName(symbol.name)}]`)}` : "";
    write(`${palette.path(escapeName(file))}:${palette.number(`${startLine}-${endLine}`)}${name}\n`);
    for (const { line, text } of lines)
      write(`  ${palette.number(`${line}`)}: ${escapeLine(shortened(text))}\n`);
  }
}

function shortened(line: string): string {
  const characters = [...line.trim()];
  return characters.length > LINE_LENGTH ? `${characters.slice(0, LINE_LENGTH - 1).join("")}…` : line.trim();
}

export function renderHitsFooter(
  result: RankResult,
  incomplete: Incomplete<string> | null,
  palette: Palette,
  withStats: boolean,
): string {
  const asFiles = { ...result, pattern: null, files: result.hits.map(({ file }) => file) };
  return renderSummary(asFiles, palette, withStats, "no hits") + renderIncomplete(incomplete, palette);
}
