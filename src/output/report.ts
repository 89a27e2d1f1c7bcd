/** The lines around the rows. */
import { formatNumber, formatSize, plural } from "../quantities.ts";
import type { LazyResult } from "../results/search.ts";
import type { AnyResult, Incomplete, Notice } from "../results/types.ts";
import { escapeName } from "./escape.ts";
import type { Palette } from "./style.ts";
import { describeTotals } from "./totals.ts";

const asLines = (lines: string[]) => lines.map((line) => `${line}\n`).join("");

export const isOfPage = (bound: string) => bound === "max-results" || bound === "max-output-bytes";

/** Either half may stand alone, since rows that are printed as they are found come between the two. */
export function renderHeader(
  { pattern, scanned }: { pattern?: { digest: string; bytes: number } | null; scanned?: number },
  palette: Palette,
): string {
  const halves = [
    pattern && `pattern ${pattern.digest} (${plural(pattern.bytes, "byte")})`,
    scanned !== undefined && `${scanned} ${scanned === 1 ? "entry" : "entries"} scanned`,
  ];
  return `${palette.faint(halves.filter(Boolean).join(", "))}\n`;
}

/** `afterCut` is what a cut answer should say besides. */
export const renderFooter = (
  result: LazyResult & { afterCut?: string },
  palette: Palette,
  withStats: boolean,
) =>
  renderSummary(result, palette, withStats) +
  ((result.incomplete && result.afterCut) ?? "") +
  renderIncomplete(result.incomplete, palette);

export function renderSummary(
  result: LazyResult | AnyResult,
  palette: Palette,
  withStats: boolean,
  nothing = result.pattern ? "no matches" : "no files",
): string {
  const lines: string[] = [];
  const rows = "matches" in result ? result.matches : "counts" in result ? result.counts : result.files;
  const bounds = result.incomplete
    ? [result.incomplete, ...result.incomplete.also].map((it) => it.bound)
    : [];
  if (rows.length === 0) lines.push(result.incomplete ? `${nothing} in what was searched` : nothing);
  else if ("total" in result) {
    const least = bounds.every(isOfPage) ? "" : "at least ";
    lines.push(`total ${least}${result.total} in ${plural(result.summary?.files ?? rows.length, "file")}`);
  }
  if (result.summary && bounds.some(isOfPage)) {
    lines.push(
      ...describeTotals(
        result.summary,
        "matches" in result ? "lines" : "total" in result ? "counts" : "files",
      ),
    );
  }

  const skipped = Object.entries(result.skipped).filter(([, count]) => count > 0);
  if (skipped.length > 0) {
    lines.push(palette.faint(`skipped: ${skipped.map(([kind, count]) => `${count} ${kind}`).join(", ")}`));
  }
  if (withStats) {
    const { engine, filesRead, bytesRead, ms } = result.stats;
    const read = `${plural(filesRead, "file")} (${formatSize(bytesRead)}) read`;
    lines.push(
      palette.faint(
        `stats: ${formatNumber(rows.length)} returned, ${read} by ${engine}, ${ms.toFixed(1)} ms`,
      ),
    );
  }
  return asLines(lines) + renderNotices(result.notices);
}

export const renderNotices = (notices: Notice[] = []) =>
  asLines(notices.map(({ message }) => `notice: ${escapeName(message)}`));

export function renderIncomplete(incomplete: Incomplete<string> | null, palette: Palette): string {
  if (!incomplete) return "";
  return asLines(
    [incomplete, ...incomplete.also].map(({ bound, detail, paths }) => {
      const where = paths.length > 0 ? ` [at ${paths.map(escapeName).join(", ")}]` : "";
      return `${palette.warning(`INCOMPLETE (${bound}):`)} ${escapeName(detail)}${where}`;
    }),
  );
}
