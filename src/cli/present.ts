import { toJsonLine } from "../output/escape.ts";
import { renderCounts, renderFiles } from "../output/files.ts";
import { matchRenderer, renderVimgrep } from "../output/matches.ts";
import { renderFooter, renderHeader } from "../output/report.ts";
import { type BufferedOutput, buffered } from "../output/stdio.ts";
import { COLOURED, type Palette, PLAIN, type Style } from "../output/style.ts";
import type { LazyResult, LazyRows } from "../results/search.ts";
import type { CommandContext } from "./context.ts";
import type { Display } from "./flags.ts";

export function paletteFor(
  onTerminal: boolean,
  { color = "auto" }: Display,
  { env }: CommandContext,
): Palette {
  const wanted = color === "auto" ? onTerminal && !env.NO_COLOR && env.TERM !== "dumb" : color === "always";
  return wanted ? COLOURED : PLAIN;
}

/** Prints the text form of one search, whose rows may come in several parts. */
export class SearchPrinter {
  /** Whether stdout holds the header and the footer too. Other programs read the other forms. */
  readonly isFramed: boolean;
  readonly #display: Display;
  readonly #context: CommandContext;
  readonly #style: Style;
  readonly #output: BufferedOutput;
  readonly #exactNames: boolean;
  #renderMatches?: ReturnType<typeof matchRenderer>;

  constructor(hasMatches: boolean, display: Display, context: CommandContext) {
    const onTerminal = context.stdout.isTerminal();
    this.#display = display;
    this.#context = context;
    this.#output = buffered(context.stdout);
    this.#exactNames = display.null === true && !onTerminal;
    this.#style = {
      palette: paletteFor(onTerminal, display, context),
      grouped: !display.noFilename && (display.heading ?? onTerminal),
      omitsPaths: display.noFilename,
      // As in grep, so that `-oh … | sort | uniq -c` counts the text alone.
      omitsLineNumbers: !(display.lineNumber ?? !display.noFilename),
      pathEnd: display.null ? "\0" : undefined,
    };
    this.isFramed =
      hasMatches &&
      !display.vimgrep &&
      !display.rowsAlone &&
      !this.#style.omitsPaths &&
      !this.#style.omitsLineNumbers;
  }

  header(known: Parameters<typeof renderHeader>[0]): void {
    if (this.isFramed) this.#output.write(renderHeader(known, this.#style.palette));
  }

  rows(rows: LazyRows, isLast: boolean): void {
    const [style, { write, flush }] = [this.#style, this.#output];
    if ("counts" in rows) renderCounts(rows.counts, style, write);
    else if ("files" in rows)
      for (const files of rows.files.batches()) renderFiles(files, style, this.#exactNames, write);
    else if (this.#display.vimgrep) renderVimgrep(rows.matches, style, write);
    else {
      this.#renderMatches ??= matchRenderer(rows.matches.withContext, style, write);
      this.#renderMatches(rows.matches, isLast);
    }
    if (!isLast) flush();
  }

  footer(result: LazyResult): void {
    const withStats = this.#display.stats ?? false;
    if (this.isFramed) this.#output.write(renderFooter(result, this.#style.palette, withStats));
    this.#output.flush();
    if (this.isFramed) return;
    const { stderr } = this.#context;
    const aside = paletteFor(stderr.isTerminal(), this.#display, this.#context);
    stderr.write(renderHeader(result, aside) + renderFooter(result, aside, withStats));
  }
}

/** `begun` has printed the rows already, as they were found. */
export function presentSearch(
  result: LazyResult,
  display: Display,
  context: CommandContext,
  begun?: SearchPrinter,
): void {
  if (display.json) {
    context.stdout.write(toJsonLine(result));
    return;
  }
  const printer = begun ?? new SearchPrinter("matches" in result, display, context);
  printer.header(begun ? { scanned: result.scanned } : result);
  if (!begun) printer.rows(result, true);
  printer.footer(result);
}
