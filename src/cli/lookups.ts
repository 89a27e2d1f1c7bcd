/** `--def`, `--outline` and `--uses`, and the definitions that follow a search for a name that was cut. */
import { intentOf } from "../definitions/intent.ts";
import type { Lookups } from "../definitions/lookups.ts";
import type { OutlineOptions } from "../definitions/options.ts";
import type { OutlineResult, UsesResult } from "../definitions/types.ts";
import { soughtBy } from "../definitions/unasked.ts";
import { usageError } from "../errors.ts";
import type { SearchOptions } from "../options/types.ts";
import { headingOf, renderDefinitions, renderOutline } from "../output/definitions.ts";
import { escapeLine, escapeName, toJsonLine } from "../output/escape.ts";
import { renderLookupFooter } from "../output/lookup-footer.ts";
import { printBuffered } from "../output/stdio.ts";
import { PLAIN } from "../output/style.ts";
import { renderUses } from "../output/uses.ts";
import type { LazyResult } from "../results/search.ts";
import type { CommandContext } from "./context.ts";
import { paletteFor } from "./present.ts";
import { type Audience, presentSized, roomForModel } from "./sized.ts";

type Lookup = "def" | "outline" | "uses";

export const isLookup = (action: string): action is Lookup =>
  action === "def" || action === "outline" || action === "uses";

/** What the lines after the last definition may take. */
const FOOTER_BYTES = 1200;
/** After a cut answer, the first definition is given whole if it takes no more than this, and a few others by their heads. */
const AFTER_CUT_BYTES = 2500;
const MOST_AFTER_CUT = 4;
/** With fewer rows than this, no host cuts an answer. */
const FEW_ROWS = 50;

/** Returns the exit code. */
export async function runLookup(
  lookup: Lookup,
  { pattern: names, ...selection }: OutlineOptions & { pattern?: string[] },
  lookups: Lookups,
  audience: Audience,
): Promise<number> {
  if (names && names.length > 1) throw usageError(`--${lookup} takes one name`);
  const options = { ...selection, name: names?.[0] ?? "" };
  let room: number | undefined;
  const definitions = (isCut: boolean) => {
    const whole = roomForModel(isCut, audience);
    room = whole && Math.max(whole - FOOTER_BYTES, whole >> 1);
    return lookups.definitions(options, { room });
  };
  let result: OutlineResult | UsesResult = await {
    def: () => definitions(false),
    outline: () => lookups.outline(selection),
    uses: () => lookups.uses(options),
  }[lookup]();
  // A host passes on less of an answer that is cut, and its first definition must still fit.
  if (
    room &&
    "definitions" in result &&
    (result.incomplete || Buffer.byteLength(renderDefinitions(result.definitions, PLAIN, room)) > room)
  ) {
    result = await definitions(true);
  }

  const { display } = audience.invocation;
  const present = (shown: typeof result, context: CommandContext) => {
    if (display.json) return context.stdout.write(toJsonLine(shown));
    const onTerminal = context.stdout.isTerminal();
    const palette = paletteFor(onTerminal, display, context);
    printBuffered(context.stdout, (write) => {
      if ("matches" in shown)
        renderUses(shown.matches, { palette, grouped: display.heading ?? onTerminal }, write);
      else if (lookup === "outline") write(renderOutline(shown.definitions, palette));
      else write(renderDefinitions(shown.definitions, palette, room));
      write(renderLookupFooter(shown, shown.incomplete, palette, display.stats ?? false));
    });
  };
  return presentSized(result, present, audience);
}

/** Adds the definitions of the name that a search was for, which the rows of a cut answer may not reach. */
export async function withDefinitionsAfterCut(
  result: LazyResult,
  options: SearchOptions,
  lookups: Lookups,
  audience: Audience,
) {
  const [pattern, second] = [options.pattern].flat();
  const isPlain =
    options.summary &&
    second === undefined &&
    !options.offset &&
    !options.invert &&
    !audience.invocation.display.stdin;
  if (!isPlain || !("matches" in result)) return result;
  const isCut = result.incomplete
    ? ["max-results", "max-output-bytes"].includes(result.incomplete.bound)
    : result.matches.length > FEW_ROWS && roomForModel(false, audience) !== undefined;
  const intent = isCut && intentOf(pattern);
  if (!intent) return result;

  const { definitions } = await soughtBy(
    { options, intent: { ...intent, headed: [] } },
    AFTER_CUT_BYTES,
    lookups,
  );
  const rows = definitions.length > 0 && result.incomplete ? result.matches.toJSON() : [];
  const lines = definitions.slice(0, MOST_AFTER_CUT).flatMap((it, rank) => {
    const { file, text, textLine = 1 } = it;
    const head = `definition: ${headingOf(it, PLAIN)}`;
    if (rank > 0 || text === undefined) return `${head}: ${escapeLine(it.signature)}\n`;
    // As context, so that no reader takes these lines for rows.
    const context = (line: string, at: number) =>
      rows.some((row) => row.file === file && row.line === textLine + at)
        ? []
        : `${escapeName(file)}-${textLine + at}- ${escapeLine(line)}\n`;
    return [`${head}\n`, ...text.split("\n").flatMap(context)];
  });
  const more = definitions.length > MOST_AFTER_CUT ? "definition: and more; see --def\n" : "";
  return { ...result, afterCut: lines.join("") + more };
}
