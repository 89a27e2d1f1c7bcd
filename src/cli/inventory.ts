/** `--inventory`. */
import { withAnchors } from "../definitions/anchors.ts";
import { lookupsOn } from "../definitions/lookups.ts";
import { runJob } from "../native/calls.ts";
import { firstLineOf } from "../options/check.ts";
import type { InventoryOptions } from "../options/types.ts";
import { toJsonLine } from "../output/escape.ts";
import { renderInventory } from "../output/inventory.ts";
import { printBuffered } from "../output/stdio.ts";
import type { Caller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { inventoryWithRanges } from "../query/ranges.ts";
import { addNearestPaths } from "../ranking/queries.ts";
import type { InventoryResult } from "../results/types.ts";
import type { CommandContext } from "./context.ts";
import { paletteFor } from "./present.ts";
import { type Audience, presentSized, roomForModel } from "./sized.ts";

/** Returns the exit code. */
export async function runInventory(
  options: InventoryOptions,
  caller: Caller,
  audience: Audience,
): Promise<number> {
  const { display } = audience.invocation;
  const engine = audience.withholding.watch(runJob);
  const result = await withAnchors(
    inventoryWithRanges((part) => takeInventory(part, caller, engine), options),
    options,
    roomForModel(false, audience),
    lookupsOn(engine, caller, { root: options.root, deny: options.deny }),
  );
  if (!display.json && !display.quiet) await addNearestPaths(result.results, options, caller, runJob);
  const present = (shown: InventoryResult, context: CommandContext) => {
    const { stdout } = context;
    if (display.json) return stdout.write(toJsonLine(shown));
    const palette = paletteFor(stdout.isTerminal(), display, context);
    printBuffered(stdout, (write) => renderInventory(shown, firstLineOf(options.lines), palette, write));
  };
  return presentSized(result, present, audience);
}
