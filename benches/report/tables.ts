import { type Figure, isMet, type Result } from "../bench.ts";

export interface Outcome extends Result {
  suite: string;
  name: string;
  chart?: string | undefined;
}

/** Three significant digits, but never fewer than the whole number has. */
export function formatNumber(value: number): string {
  const options = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", options);
}

function formatFigure({ value, unit, target }: Figure): string {
  const figure = formatNumber(value) + unit;
  if (!target) return figure;
  const limit =
    "atLeast" in target ? `≥ ${formatNumber(target.atLeast)}` : `≤ ${formatNumber(target.atMost)}`;
  return `${figure} (${limit}: ${isMet(value, target) ? "met" : "MISSED"})`;
}

export function formatLines({ name, times, figures }: Outcome): string {
  const timings = Object.entries(times).map(([tool, ms]) => `${tool} ${formatNumber(ms)} ms`);
  const details = [timings.join(", "), figures.map(formatFigure).join("; ")].filter(Boolean);
  return [name, ...details].join("\n    ");
}

/** One suite's outcomes, with a column of milliseconds for each tool. They are for users, so they have no targets. */
export function formatMarkdown(outcomes: Outcome[]): string {
  const tools = [...new Set(outcomes.flatMap(({ times }) => Object.keys(times)))];
  const rows = outcomes.map(({ name, times, figures }) => [
    name,
    ...tools.map((tool) => (times[tool] === undefined ? "" : formatNumber(times[tool]))),
    figures.map(({ value, unit }) => formatNumber(value) + unit).join("<br>"),
  ]);
  return [["Case", ...tools, "Result"], ["---", ...tools.map(() => "--:"), "---"], ...rows]
    .map((cells) => `| ${cells.join(" | ")} |\n`)
    .join("");
}
