/** An inventory in which a path may carry its own lines, as in `a.ts:10-40`. */
import { usageError } from "../errors.ts";
import { firstLineOf } from "../options/check.ts";
import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { InventoryOptions } from "../options/types.ts";
import { toIncomplete } from "../results/incomplete.ts";
import { splitRange } from "../results/path-shape.ts";
import type { InventoryResult, RangedInventory, RangedItem } from "../results/types.ts";

const MOST_RANGES = 100;

/** A path that exists as written is taken so. Each range takes a call, and they share one call's bounds. */
export async function inventoryWithRanges(
  inventory: (options: InventoryOptions) => Promise<InventoryResult>,
  options: InventoryOptions,
): Promise<RangedInventory> {
  const bound = (name: "timeoutMs" | "maxTotalBytes" | "maxTotalEntries") =>
    options[name] ?? INVENTORY_OPTIONS[name].default;
  const deadline = Date.now() + bound("timeoutMs");
  const asWritten = await inventory(options);
  const results: RangedItem[] = asWritten.results;
  const ranges = results.flatMap((item, at) => {
    const [path, lines] = item.exists ? [] : splitRange(options.paths?.[at] ?? item.path);
    return path ? { at, path, lines } : [];
  });
  if (ranges.length === 0) return asWritten;
  if (ranges.length > MOST_RANGES) throw usageError(`at most ${MOST_RANGES} paths can have a range`);

  const gaps = [asWritten.incomplete];
  for (const { at, path, lines } of ranges) {
    const range = await inventory({
      ...options,
      paths: [path],
      pathsFile: undefined,
      contents: true,
      lines,
      maxTotalBytes: Math.ceil(bound("maxTotalBytes") / ranges.length),
      maxTotalEntries: Math.ceil(bound("maxTotalEntries") / ranges.length),
      timeoutMs: Math.max(1, deadline - Date.now()),
    });
    results[at] = { ...(range.results[0] as RangedItem), firstLine: firstLineOf(lines) };
    gaps.push(range.incomplete);
  }
  const incomplete = toIncomplete(gaps.flatMap((gap) => (gap ? [gap, ...gap.also] : [])));
  return { ...asWritten, results, incomplete };
}
