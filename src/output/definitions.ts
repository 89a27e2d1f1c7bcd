/** Definitions and outlines as text. Each line from a file opens with a number, so none can pass for a heading. */
import type { FoundDefinition, OutlineEntry } from "../native/contract.ts";
import { formatNumber } from "../quantities.ts";
import type { ContextLine } from "../results/types.ts";
import { escapeLine, escapeName } from "./escape.ts";
import { mostThatFit } from "./fit.ts";
import type { Palette } from "./style.ts";

/** The lines that an answer has printed, by file, so that it prints none twice. */
export class Printed {
  readonly #lines: Map<string, string>;

  constructor(earlier?: Printed) {
    this.#lines = new Map(earlier ? earlier.#lines : []);
  }

  /** Whether this line was printed, with this text in it. */
  holds(file: string, line: number, text: string): boolean {
    // A row's snippet marks where it was cut.
    return this.#lines.get(`${line}:${file}`)?.includes(text.replace(/^…|…$/g, "")) ?? false;
  }

  /** False if the line was there already. */
  add(file: string, line: number, text: string): boolean {
    const isNew = !this.#lines.has(`${line}:${file}`);
    if (isNew) this.#lines.set(`${line}:${file}`, text);
    return isNew;
  }
}

export const HOW_TO_READ = "read parts as path:first-last or path#name";

/** Deeper entries are indented no further. */
const MAX_INDENT = 12;

const span = ({ startLine, endLine }: OutlineEntry) => `${startLine}-${endLine}`;

const marked = ({ origin }: FoundDefinition) => (origin === "source" ? "" : ` (${origin})`);

export function headingOf(definition: FoundDefinition, palette: Palette): string {
  const { file, kind, name } = definition;
  const place = `${palette.path(escapeName(file))}:${palette.number(span(definition))}`;
  return `${place} ${kind} ${palette.match(escapeName(name))}${marked(definition)}`;
}

/** How a definition is printed among the rows of a search, where only a line that matches has a colon. */
export interface AmongRows {
  rows: number[];
  context: ContextLine[];
}

/** A heading, then its lines, or else its signature and as much of its outline as fits in `room`. */
export function renderDefinition(
  definition: FoundDefinition,
  printed: Printed,
  palette: Palette,
  room = Number.POSITIVE_INFINITY,
  among?: AmongRows,
): string {
  const { file, kind, name, text, textLine = 1, depth, outline = [], omitted } = definition;
  const heading = among?.rows.length
    ? `${escapeName(file)}\n[${kind} ${escapeName(name)} ${span(definition)}]${marked(definition)}`
    : headingOf(definition, palette);
  if (text === undefined) {
    const head = `${heading}, too long to show; ${HOW_TO_READ}\n${renderEntry(definition, depth, palette)}`;
    return head + renderEntries(outline, depth, palette, room - Buffer.byteLength(head), omitted);
  }
  const own = text.split("\n").map((line, at) => ({ line: textLine + at, text: line }));
  // On a minified line, a text is only the definition's own part.
  const isOwnPart = own.length === 1 && !printed.holds(file, textLine, text);
  const fresh = own.filter((it) => printed.add(file, it.line, it.text) || isOwnPart);
  const repeats =
    fresh.length === 0 ? ", shown above" : fresh.length < own.length ? ", in part shown above" : "";
  const context = among?.context.filter((it) => printed.add(file, it.line, it.text)) ?? [];
  const lines = [...fresh, ...context]
    .sort((a, b) => a.line - b.line)
    .map(
      (it) =>
        `${palette.number(`${it.line}`)}${among && !among.rows.includes(it.line) ? "-" : ":"} ${escapeLine(it.text)}\n`,
    );
  return `${heading}${repeats}\n${lines.join("")}`;
}

export function renderDefinitions(definitions: FoundDefinition[], palette: Palette, room?: number): string {
  const printed = new Printed();
  return definitions.map((definition) => renderDefinition(definition, printed, palette, room)).join("\n");
}

/** Each file's name, then its definitions. */
export function renderOutline(definitions: FoundDefinition[], palette: Palette): string {
  const heading = (file: string, at: number) => `${at > 0 ? "\n" : ""}${palette.path(escapeName(file))}\n`;
  return definitions
    .map(
      (it, at) =>
        (it.file === definitions[at - 1]?.file ? "" : heading(it.file, at)) + renderEntry(it, 0, palette),
    )
    .join("");
}

function renderEntry(entry: OutlineEntry, outerDepth: number, palette: Palette): string {
  const indent = "  ".repeat(Math.min(entry.depth - outerDepth, MAX_INDENT));
  return `${indent}${palette.number(span(entry))}: ${escapeLine(entry.signature)}\n`;
}

const VALUES = ["constant", "variable", "field", "member", "property"];

/** The entries that fit in `room`. The deepest are left out first, and values before functions and types. */
export function renderEntries(
  entries: OutlineEntry[],
  outerDepth: number,
  palette: Palette,
  room: number,
  omitted = 0,
): string {
  const worth = (entry: OutlineEntry) => 2 * entry.depth + (VALUES.includes(entry.kind) ? 3 : 0);
  const ranked = entries.toSorted((a, b) => worth(a) - worth(b));
  const render = (count: number) => {
    const kept = new Set(ranked.slice(0, count));
    const lines = entries
      .filter((entry) => kept.has(entry))
      .map((entry) => renderEntry(entry, outerDepth, palette));
    const rest = entries.length - count + omitted;
    const note = `  INCOMPLETE: ${formatNumber(rest)} more did not fit; ask for a part as path#name\n`;
    return lines.join("") + (rest > 0 ? note : "");
  };
  return render(mostThatFit(entries.length, (count) => Buffer.byteLength(render(count)) <= room));
}
