/** The search tool's `output_mode: "definitions"` and `"uses"`. */
import { bareName, intentOf } from "../definitions/intent.ts";
import type { Lookups } from "../definitions/lookups.ts";
import { DEFINITIONS_OPTIONS, type DefinitionsOptions, USES_OPTIONS } from "../definitions/options.ts";
import { usageError } from "../errors.ts";
import type { OptionTable } from "../options/table.ts";
import type { SearchOptions } from "../options/types.ts";
import { renderDefinitions } from "../output/definitions.ts";
import type { Page } from "../output/fit.ts";
import { renderLookupFooter } from "../output/lookup-footer.ts";
import { PLAIN } from "../output/style.ts";
import { renderUses } from "../output/uses.ts";
import { collect, fit } from "./page.ts";

/** The footer keeps this share of the page. */
const FOOTER_SHARE = 1 / 8;

/** A model sends a search's other fields out of habit, so those that mean nothing here are dropped. */
const only = (table: OptionTable, options: SearchOptions) =>
  Object.fromEntries(Object.entries(options).filter(([key]) => key in table)) as Omit<
    DefinitionsOptions,
    "name"
  >;

/** `func Open` and `\bOpen\b` ask for `Open`. Any other text is the name itself, as that of a test case may be. */
const namesIn = (pattern: unknown) => intentOf(pattern)?.names ?? [String(pattern)];

export async function definitionsAnswer(
  options: SearchOptions,
  page: Page,
  lookups: Lookups,
): Promise<string> {
  const [names, selection] = [namesIn(options.pattern), only(DEFINITIONS_OPTIONS, options)];
  const room = Math.floor(page.bytes * (1 - FOOTER_SHARE));
  const result = await (names.length === 1
    ? lookups.definitions({ ...selection, name: names[0] as string }, { room })
    : lookups.definitionsHolding({ ...selection, pattern: names.map(bareName), word: true }, { room }));
  const rows = (count: number) => renderDefinitions(result.definitions.slice(0, count), PLAIN, room);
  return fit(page, {
    available: result.definitions.length,
    incomplete: result.incomplete,
    rows,
    firstRowInBrief: () => rows(1),
    footer: (incomplete) => renderLookupFooter(result, incomplete, PLAIN, false),
  });
}

export async function usesAnswer(options: SearchOptions, page: Page, lookups: Lookups): Promise<string> {
  const [name = "", second] = namesIn(options.pattern);
  if (second !== undefined) throw usageError('output_mode "uses" takes one name');
  const result = await lookups.uses({ ...only(USES_OPTIONS, options), name });
  const rows = (count: number) =>
    collect((write) => renderUses(result.matches.slice(0, count), { palette: PLAIN, grouped: true }, write));
  return fit(page, {
    available: result.matches.length,
    incomplete: result.incomplete,
    rows,
    firstRowInBrief: () => rows(1),
    footer: (incomplete) => renderLookupFooter(result, incomplete, PLAIN, false),
  });
}
