/** Fits an answer into a model's context: whole rows up to a limit, then the offset that continues. */

import type { Vocabulary } from "../options/vocabulary.ts";
import { formatSize, plural } from "../quantities.ts";
import type { Incomplete } from "../results/types.ts";
import { isOfPage } from "./report.ts";

export interface Page {
  rows: number;
  offset: number;
  bytes: number;
}

/** The highest count up to `most` that fits, or 0. */
export function mostThatFit(most: number, fits: (count: number) => boolean): number {
  if (fits(most)) return most;
  let [enough, tooMany] = [0, most];
  while (tooMany - enough > 1) {
    const middle = (enough + tooMany) >> 1;
    if (fits(middle)) enough = middle;
    else tooMany = middle;
  }
  return enough;
}

/** The engine's own word on where it stopped no longer holds once rows are taken away. */
export function cutAfter(
  count: number,
  page: Page,
  before: Incomplete<string> | null,
  vocabulary: Vocabulary,
): Incomplete<string> {
  const others = (before ? [before, ...before.also] : []).filter(({ bound }) => !isOfPage(bound));
  const full = count === page.rows;
  const stop = `stopped after ${plural(count, "row")}${full ? "" : ` to fit ${formatSize(page.bytes)}`}`;
  return {
    bound: full ? "max-results" : "max-output-bytes",
    detail: `${stop}, and there are more; continue with ${vocabulary("offset", page.offset + count)}`,
    paths: [],
    also: others.map(({ bound, detail, paths }) => ({ bound, detail, paths })),
  };
}

/** For a first row that is too large by itself. Showing no row would make the offset stand still. */
export function cutShort(row: string, footer: string, bytes: number): string {
  const note = `…\nINCOMPLETE (max-output-bytes): the row above is cut short to fit ${formatSize(bytes)}\n`;
  const ending = note + clip(footer, bytes / 2);
  return clip(row, bytes - Buffer.byteLength(ending)) + ending;
}

export function clip(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}
