/** `--def`, `--outline` and `--uses`. */
import { lookupsOn } from "../definitions/lookups.ts";
import type { OutlineOptions } from "../definitions/options.ts";
import type { OutlineResult, UsesResult } from "../definitions/types.ts";
import { usageError } from "../errors.ts";
import { renderDefinitions, renderOutline } from "../output/definitions.ts";
import { toJsonLine } from "../output/escape.ts";
import { renderLookupFooter } from "../output/lookup-footer.ts";
import { printBuffered } from "../output/stdio.ts";
import { PLAIN } from "../output/style.ts";
import { renderUses } from "../output/uses.ts";
import type { Caller } from "../query/caller.ts";
import type { Engine } from "../query/search.ts";
import type { CommandContext } from "./context.ts";
import { paletteFor } from "./present.ts";
import { type Audience, presentSized, roomForModel } from "./sized.ts";

/** What the lines after the last definition may take. */
const FOOTER_BYTES = 1200;

/** Returns the exit code. */
export async function runLookup(
  lookup: "def" | "outline" | "uses",
  { pattern: names, ...selection }: OutlineOptions & { pattern?: string[] },
  caller: Caller,
  engine: Engine,
  audience: Audience,
): Promise<number> {
  if (names && names.length > 1) throw usageError(`--${lookup} takes one name`);
  const options = { ...selection, name: names?.[0] ?? "" };
  const lookups = lookupsOn(engine, caller, { root: selection.root, deny: selection.deny });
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
