import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../cache.ts";
import { drawChart } from "./chart.ts";
import { formatMarkdown, type Outcome } from "./tables.ts";

const PAGE = new URL("../../docs/benchmarks.md", import.meta.url);
const CHART = new URL("../../docs/benchmarks.svg", import.meta.url);
const SAVED = join(CACHE, "results.json");

function replaceBlock(page: string, name: string, text: string): string {
  const block = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, "s");
  return page.replace(block, () => text);
}

/**
 * Puts outcomes in the docs, over those that earlier runs on this machine wrote, so that one case can be
 * timed again alone. `order` names every case.
 */
export function writeDocs(fresh: Outcome[], order: string[], machine: string): void {
  const earlier: Outcome[] = existsSync(SAVED) ? JSON.parse(readFileSync(SAVED, "utf8")) : [];
  const byName = new Map(
    [...earlier, ...fresh].map((outcome) => [`${outcome.suite}: ${outcome.name}`, outcome]),
  );
  const outcomes = order.flatMap((name) => byName.get(name) ?? []);
  writeFileSync(SAVED, JSON.stringify(outcomes));

  let page = replaceBlock(readFileSync(PAGE, "utf8"), "machine", `${machine}\n`);
  for (const name of new Set(outcomes.map(({ suite }) => suite))) {
    page = replaceBlock(page, name, formatMarkdown(outcomes.filter(({ suite }) => suite === name)));
  }
  writeFileSync(PAGE, page);
  if (outcomes.some(({ chart }) => chart)) writeFileSync(CHART, drawChart(outcomes));
}
