/** The lines after definitions, an outline or uses. */
import type { OutlineResult, UsesResult } from "../definitions/types.ts";
import { formatNumber } from "../quantities.ts";
import type { Incomplete } from "../results/types.ts";
import { isOfPage, renderIncomplete, renderSummary } from "./report.ts";
import type { Palette } from "./style.ts";

/** `incomplete` stands in for the result's own, where fewer rows were printed than it holds. */
export function renderLookupFooter(
  result: OutlineResult | UsesResult,
  incomplete: Incomplete<string> | null,
  palette: Palette,
  withStats: boolean,
): string {
  const [rows, noun] = "matches" in result ? [result.matches, "uses"] : [result.definitions, "definitions"];
  const { schemaVersion, skipped, notices, scanned, stats } = result;
  const files = rows.map((row) => row.file);
  const asList = {
    schemaVersion,
    pattern: null,
    files,
    incomplete: result.incomplete,
    skipped,
    notices,
    scanned,
    stats,
  };
  const isPaged = incomplete && isOfPage(incomplete.bound);
  const total = isPaged && "total" in result ? `in all: ${formatNumber(result.total)} ${noun}\n` : "";
  return (
    total + renderSummary(asList, palette, withStats, `no ${noun}`) + renderIncomplete(incomplete, palette)
  );
}
