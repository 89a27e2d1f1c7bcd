/** Fits an answer into a model's context: whole rows up to a limit, then the offset that continues. */
import type { Option } from "../options/table.ts";
import type { Sink } from "../output/matches.ts";
import { formatSize, plural } from "../quantities.ts";
import type { Incomplete } from "../results/types.ts";

export const DEFAULT_ROWS = 200;
/** More than can fit in the largest answer. */
export const MOST_ROWS = 20_000;

/** The options whose limits are tighter here than in the library. Claude Code cuts at 25,000 tokens. */
export const PAGE_OPTIONS = {
  max: {
    kind: "count",
    flags: [],
    least: 0,
    help: `Most rows (default ${DEFAULT_ROWS}; 0 for as many as fit)`,
  },
  offset: {
    kind: "count",
    flags: [],
    least: 0,
    ceiling: 2 ** 32 - 1,
    help: "Rows to pass over, to continue a cut answer",
  },
  maxOutputBytes: {
    kind: "size",
    flags: [],
    least: 1024,
    default: 24 * 1024,
    ceiling: 64 * 1024,
    help: "Most output (default 24576, at most 65536)",
  },
} as const satisfies Record<string, Option>;

export interface PageOptions {
  max?: number;
  offset?: number;
  maxOutputBytes?: number;
}

export interface Page {
  rows: number;
  offset: number;
  bytes: number;
}

export function pageOf({ max, offset = 0, maxOutputBytes }: PageOptions, defaultRows = DEFAULT_ROWS): Page {
  const rows = Math.min((max ?? defaultRows) || MOST_ROWS, MOST_ROWS);
  return { rows, offset, bytes: maxOutputBytes ?? PAGE_OPTIONS.maxOutputBytes.default };
}

export function collect(render: (write: Sink) => void): string {
  let text = "";
  render((piece) => {
    text += piece;
  });
  return text;
}

interface Answer {
  /** How many rows are at hand, from the page's offset on. */
  available: number;
  incomplete: Incomplete<string> | null;
  rows(count: number): string;
  /** The first row with only what matters most, for when it alone is too large. */
  firstRowInBrief(): string;
  footer(incomplete: Incomplete<string> | null): string;
}

export function fit(page: Page, answer: Answer): string {
  const render = (count: number) => answer.rows(count) + answer.footer(cutAt(count, page, answer));
  const fits = (text: string) => Buffer.byteLength(text) <= page.bytes;
  let tooMany = Math.min(answer.available, page.rows);
  const whole = render(tooMany);
  if (fits(whole)) return whole;

  let enough = 0;
  while (tooMany - enough > 1) {
    const middle = (enough + tooMany) >> 1;
    if (fits(render(middle))) enough = middle;
    else tooMany = middle;
  }
  if (enough > 0) return render(enough);

  // Showing no row would make the offset stand still.
  const first = Math.min(answer.available, 1);
  const note = `…\nINCOMPLETE (max-output-bytes): the row above is cut short to fit ${formatSize(page.bytes)}\n`;
  const footer = clip(answer.footer(cutAt(first, page, answer)), page.bytes / 2);
  return clip(answer.firstRowInBrief(), page.bytes - Buffer.byteLength(note + footer)) + note + footer;
}

/** The engine's own word on where it stopped no longer holds once rows are taken away. */
function cutAt(count: number, page: Page, { available, incomplete }: Answer): Incomplete<string> | null {
  if (count === available) return incomplete;
  const others = (incomplete ? [incomplete, ...incomplete.also] : []).filter(
    ({ bound }) => bound !== "max-results" && bound !== "max-output-bytes",
  );
  const full = count === page.rows;
  const stop = `stopped after ${plural(count, "row")}${full ? "" : ` to fit ${formatSize(page.bytes)}`}`;
  return {
    bound: full ? "max-results" : "max-output-bytes",
    detail: `${stop}, and there are more; continue with offset: ${page.offset + count}`,
    paths: [],
    also: others,
  };
}

export function clip(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}
