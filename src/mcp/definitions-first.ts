/** Opens the answer to a search with the definitions that it was after, and takes their lines out of its rows. */
import type { Lookups } from "../definitions/lookups.ts";
import { intentToServe, soughtBy } from "../definitions/unasked.ts";
import type { FoundDefinition } from "../native/contract.ts";
import type { SearchOptions } from "../options/types.ts";
import { type AmongRows, headingOf, Printed, renderDefinition } from "../output/definitions.ts";
import { escapeLine, escapeName } from "../output/escape.ts";
import type { Page } from "../output/fit.ts";
import { PLAIN } from "../output/style.ts";
import type { AnyResult, Match } from "../results/types.ts";

/** A search for a bare name is after its uses too, so it gives this many definitions whole, in this share of the page. */
const FEW = 3;
const SHARE_FOR_NAME = 1 / 3;
/** What is always left for the rows and the lines after them. */
const ROWS_BYTES = 1500;
/** Of those that are not given whole. */
const MOST_LISTED = 10;

export interface Lead {
  text: string;
  /** The rows as they remain to be printed after it. */
  unprinted(matches: Match[]): Match[];
}

export const NO_LEAD: Lead = { text: "", unprinted: (matches) => matches };

export async function definitionsFirst(
  result: AnyResult,
  options: SearchOptions,
  page: Page,
  lookups: Lookups,
): Promise<Lead> {
  const intent = intentToServe(options.pattern, result);
  if (
    !intent ||
    page.offset > 0 ||
    !options.symbols ||
    options.invert ||
    options.onlyMatching ||
    "counts" in result
  )
    return NO_LEAD;
  const isHead = intent.headed.length > 0;
  if ("files" in result && !isHead) return NO_LEAD;
  const matches = "matches" in result ? result.matches : [];
  const rows = "files" in result ? result.files.map((file) => ({ file })) : matches;
  const isCut = result.incomplete !== null || rows.length > page.rows;
  // Lines of context after a name are a guess at the length of its definition.
  const isEager = isHead || (options.after ?? 0) > (options.before ?? 0);
  const room = Math.min(Math.floor(page.bytes * (isEager ? 1 : SHARE_FOR_NAME)), page.bytes - ROWS_BYTES);
  if (room <= 0) return NO_LEAD;
  const searched = { options, intent, rows: isCut ? undefined : rows, totals: result.summary };
  const { definitions, elsewhere, nearest } = await soughtBy(searched, room, lookups);

  const lead = new Writer(room, (definition) => amongRows(definition, matches, definitions));
  const wantsWhole = isEager || definitions.length <= FEW * intent.names.length;
  // The first row may be all there is to say, as of a constant.
  const isFirstRow = ({ file, textLine, endLine }: FoundDefinition) =>
    textLine === endLine && file === matches[0]?.file && endLine === matches[0].line;
  const listed = definitions
    .filter((it) => !isFirstRow(it))
    .filter((it, at) => !((wantsWhole || (isCut && at === 0)) && lead.addWhole(it)));
  // Rows name the definitions that they lie in.
  const hasRow = (it: FoundDefinition) =>
    !isCut &&
    matches.some(({ file, line }) => file === it.file && line >= it.startLine && line <= it.endLine);
  lead.addList(listed.filter((it) => !hasRow(it)));
  if (elsewhere.length > 0) {
    lead.add("Not matched by this pattern in these paths, but of that name:\n");
    lead.addList(elsewhere.filter((it, at) => !(at < FEW && lead.addWhole(it))));
  }
  if (nearest.length > 0)
    lead.add(`Nothing has that name. The nearest are ${escapeName(nearest.join(", "))}\n`);
  return lead;
}

/** The rows in a definition, and the context that was asked for around them, as far as nothing else will print it. */
function amongRows(definition: FoundDefinition, matches: Match[], all: FoundDefinition[]): AmongRows {
  const spans = ({ file, startLine, textLine = startLine, endLine }: FoundDefinition, line: number) =>
    file === definition.file && line >= textLine && line <= endLine;
  const rows = matches.filter((match) => match.file === definition.file);
  const own = rows.filter((row) => spans(definition, row.line));
  const context = own
    .flatMap((row) => [...row.before, ...row.after])
    .filter(({ line }) => !rows.some((row) => row.line === line) && !all.some((it) => spans(it, line)));
  return { rows: own.map((row) => row.line), context };
}

class Writer implements Lead {
  text = "";
  #printed = new Printed();
  readonly #room: number;
  readonly #among: (definition: FoundDefinition) => AmongRows;

  constructor(room: number, among: (definition: FoundDefinition) => AmongRows) {
    this.#room = room;
    this.#among = among;
  }

  /** False if it does not fit. */
  add(text: string): boolean {
    const fits = Buffer.byteLength(this.text + text) <= this.#room;
    if (fits) this.text += text;
    return fits;
  }

  addWhole(definition: FoundDefinition): boolean {
    const printed = new Printed(this.#printed);
    const left = this.#room - Buffer.byteLength(this.text) - 1;
    const fits = this.add(`${renderDefinition(definition, printed, PLAIN, left, this.#among(definition))}\n`);
    if (fits) this.#printed = printed;
    return fits;
  }

  addList(definitions: FoundDefinition[]): void {
    const lines = definitions
      .slice(0, MOST_LISTED)
      .map((it) => `${headingOf(it, PLAIN)}: ${escapeLine(it.signature)}\n`);
    const more = definitions.length > MOST_LISTED ? 'and more: use output_mode "definitions"\n' : "";
    if (lines.length > 0) this.add(`${lines.join("")}${more}\n`);
  }

  unprinted(matches: Match[]): Match[] {
    return matches.flatMap((match) => {
      const isNew = ({ line, text }: { line: number; text: string }) =>
        !this.#printed.holds(match.file, line, text);
      const rest = { ...match, before: match.before.filter(isNew), after: match.after.filter(isNew) };
      return isNew(match) ? rest : [];
    });
  }
}
