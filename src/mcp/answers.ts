/** Results as the text that a model reads. */
import { renderCounts, renderFiles } from "../output/files.ts";
import type { Page } from "../output/fit.ts";
import { renderItem } from "../output/inventory.ts";
import { renderMatches, type Sink } from "../output/matches.ts";
import { renderIncomplete, renderSummary } from "../output/report.ts";
import { PLAIN, type Style } from "../output/style.ts";
import { namingEachDefinitionOnce } from "../output/uses.ts";
import { plural } from "../quantities.ts";
import type { AnyResult, Match, RangedInventory } from "../results/types.ts";
import { NO_LEAD } from "./definitions-first.ts";
import { collect, fit } from "./page.ts";

const STYLE: Style = { palette: PLAIN, grouped: true };

/** `result` starts at the page's offset, except that counts are all there, for the sake of their total. */
export function searchAnswer(result: AnyResult, page: Page, lead = NO_LEAD): string {
  const paged = <Row>(rows: Row[], render: (shown: Row[], write: Sink) => void, brief = rows.slice(0, 1)) =>
    fit(page, {
      available: rows.length,
      incomplete: result.incomplete,
      rows: (count) =>
        (rows.length > 0 ? lead.text + collect((write) => render(rows.slice(0, count), write)) : "").replace(
          /\n\n$/,
          "\n",
        ),
      firstRowInBrief: () => collect((write) => render(brief, write)),
      footer: (incomplete) =>
        renderSummary({ ...result, incomplete } as AnyResult, PLAIN, false) +
        renderIncomplete(incomplete, PLAIN) +
        (rows.length > 0 ? "" : lead.text.replace(/\n\n$/, "\n")),
    });
  if ("matches" in result) {
    const withoutContext = result.matches.slice(0, 1).map((match) => ({ ...match, before: [], after: [] }));
    const render = (rows: Match[], write: Sink) =>
      renderMatches(namingEachDefinitionOnce(lead.unprinted(rows)), STYLE, write);
    return paged(result.matches, render, withoutContext);
  }
  if ("counts" in result) {
    return paged(result.counts.slice(page.offset), (rows, write) => renderCounts(rows, STYLE, write));
  }
  return paged(result.files, (rows, write) => renderFiles(rows, STYLE, false, write));
}

/** Here a row is a line of the answer: a path, an entry of a folder, or a line of a file. */
export function inventoryAnswer(
  result: RangedInventory,
  firstLine: number,
  page: Page,
  startsAtOffset: boolean,
): string {
  const lines = collect((write) => {
    for (const item of result.results)
      renderItem(item, item.firstLine ?? firstLine, "glob in the files tool", PLAIN, write);
  })
    .split("\n")
    .slice(0, -1);
  // Where one file is read from the line `offset` on, the lines before that were never fetched.
  const rows = lines.slice(startsAtOffset ? 1 : page.offset);
  if (rows.length === 0 && startsAtOffset)
    return `${lines[0]}\n${renderIncomplete(result.incomplete, PLAIN)}`;
  if (rows.length === 0) return `no rows: the answer has only ${plural(lines.length, "row")}; lower offset\n`;
  const startsInsidePath = rows[0]?.startsWith("  ");
  const heading = startsInsidePath && lines.slice(0, page.offset).findLast((line) => !line.startsWith("  "));
  const continued = startsAtOffset ? "" : " (continued)";
  return fit(page, {
    available: rows.length,
    incomplete: result.incomplete,
    rows: (count) => `${heading ? `${heading}${continued}\n` : ""}${rows.slice(0, count).join("\n")}\n`,
    firstRowInBrief: () => `${rows[0]}`,
    footer: (incomplete) => renderIncomplete(incomplete, PLAIN),
  });
}
