import { toJsonLine } from "../output/escape.ts";
import { renderCounts, renderFiles } from "../output/files.ts";
import { renderInventory } from "../output/inventory.ts";
import { renderMatches, renderVimgrep } from "../output/matches.ts";
import { renderFooter, renderHeader } from "../output/report.ts";
import { printBuffered } from "../output/stdio.ts";
import { COLOURED, type Palette, PLAIN, type Style } from "../output/style.ts";
import type { LazyResult } from "../results/search.ts";
import type { InventoryResult } from "../results/types.ts";
import type { CommandContext } from "./context.ts";
import type { Display } from "./flags.ts";

function paletteFor(onTerminal: boolean, { color = "auto" }: Display, { env }: CommandContext): Palette {
  const wanted = color === "auto" ? onTerminal && !env.NO_COLOR && env.TERM !== "dumb" : color === "always";
  return wanted ? COLOURED : PLAIN;
}

export function presentSearch(result: LazyResult, display: Display, context: CommandContext): void {
  const { stdout, stderr } = context;
  if (display.json) {
    stdout.write(toJsonLine(result));
    return;
  }
  const onTerminal = stdout.isTerminal();
  const palette = paletteFor(onTerminal, display, context);
  const style: Style = {
    palette,
    grouped: !display.noFilename && (display.heading ?? onTerminal),
    omitsPaths: display.noFilename,
    // As in grep, so that `-oh … | sort | uniq -c` counts the text alone.
    omitsLineNumbers: !(display.lineNumber ?? !display.noFilename),
    pathEnd: display.null ? "\0" : undefined,
  };
  const withStats = display.stats ?? false;

  if ("matches" in result && !display.vimgrep && !style.omitsPaths && !style.omitsLineNumbers) {
    printBuffered(stdout, (write) => {
      write(renderHeader(result, palette));
      renderMatches(result.matches, style, write);
      write(renderFooter(result, palette, withStats));
    });
    return;
  }
  const exactNames = display.null === true && !onTerminal;
  // Other programs read these forms, so stdout holds rows alone.
  printBuffered(stdout, (write) => {
    if ("matches" in result) (display.vimgrep ? renderVimgrep : renderMatches)(result.matches, style, write);
    else if ("counts" in result) renderCounts(result.counts, style, write);
    else for (const files of result.files.batches()) renderFiles(files, style, exactNames, write);
  });
  const aside = paletteFor(stderr.isTerminal(), display, context);
  stderr.write(renderHeader(result, aside) + renderFooter(result, aside, withStats));
}

export function presentInventory(
  result: InventoryResult,
  firstLine: number,
  display: Display,
  context: CommandContext,
): void {
  const { stdout } = context;
  if (display.json) stdout.write(toJsonLine(result));
  else
    printBuffered(stdout, (write) =>
      renderInventory(result, firstLine, paletteFor(stdout.isTerminal(), display, context), write),
    );
}
