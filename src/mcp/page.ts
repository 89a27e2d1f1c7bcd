/** The page of an answer that a tool call asks for. */
import type { Option } from "../options/table.ts";
import { libraryVocabulary } from "../options/vocabulary.ts";
import { cutAfter, cutShort, mostThatFit, type Page } from "../output/fit.ts";
import type { Sink } from "../output/matches.ts";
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
  const { available, incomplete } = answer;
  const footer = (count: number) =>
    answer.footer(count === available ? incomplete : cutAfter(count, page, incomplete, libraryVocabulary));
  const render = (count: number) => answer.rows(count) + footer(count);
  const fits = (text: string) => Buffer.byteLength(text) <= page.bytes;
  const most = Math.min(available, page.rows);
  const whole = render(most);
  if (fits(whole)) return whole;
  const count = mostThatFit(most, (each) => fits(render(each)));
  return count > 0
    ? render(count)
    : cutShort(answer.firstRowInBrief(), footer(Math.min(available, 1)), page.bytes);
}
