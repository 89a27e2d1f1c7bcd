import { readFileSync, writeFileSync } from "node:fs";
import { drawChart } from "./chart.ts";
import { formatMarkdown, type Outcome } from "./tables.ts";

const PAGE = new URL("../../docs/benchmarks.md", import.meta.url);
const CHART = new URL("../../docs/benchmarks.svg", import.meta.url);
const RESULTS = new URL("../results.json", import.meta.url);

type Recorded = Outcome & { machine: string };

function replaceBlock(page: string, name: string, text: string): string {
  const block = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, "s");
  return page.replace(block, () => text);
}

const rounded = (_: string, value: unknown) =>
  typeof value === "number" ? Number(value.toPrecision(5)) : value;

/**
 * Puts an outcome among the recorded ones, so that one case can be timed again alone, and writes the docs from
 * them all. `order` names every case.
 */
export function writeDocs(fresh: Recorded, order: string[]): void {
  const earlier: Recorded[] = JSON.parse(readFileSync(RESULTS, "utf8"));
  const byName = new Map(
    [...earlier, fresh].map((outcome) => [`${outcome.suite}: ${outcome.name}`, outcome]),
  );
  const outcomes = order.flatMap((name) => byName.get(name) ?? []);
  writeFileSync(
    RESULTS,
    `[\n${outcomes.map((outcome) => JSON.stringify(outcome, rounded)).join(",\n")}\n]\n`,
  );

  const machines = new Set(outcomes.map(({ machine }) => machine));
  let page = replaceBlock(readFileSync(PAGE, "utf8"), "machine", `${[...machines].join("\n")}\n`);
  for (const name of new Set(outcomes.map(({ suite }) => suite))) {
    page = replaceBlock(page, name, formatMarkdown(outcomes.filter(({ suite }) => suite === name)));
  }
  writeFileSync(PAGE, page);
  writeFileSync(CHART, drawChart(outcomes));
}
