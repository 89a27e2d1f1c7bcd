/** An inventory in which a path may carry its own lines, as in `a.ts:10-40`. */
import { usageError } from "../errors.ts";
import type { InventoryItem } from "../native/contract.ts";
import { firstLineOf } from "../options/check.ts";
import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { InventoryOptions } from "../options/types.ts";
import { toIncomplete } from "../results/incomplete.ts";
import { splitRange } from "../results/path-shape.ts";
import type { Incomplete } from "../results/types.ts";
import type { Queries } from "./queries.ts";

const MOST_RANGES = 100;

export interface RangedInventory {
  items: { item: InventoryItem; firstLine: number }[];
  incomplete: Incomplete<string> | null;
}

/** A path that exists as written is taken so. Each range takes a call, and they share one call's bounds. */
export async function inventoryWithRanges(
  queries: Queries,
  options: InventoryOptions & { paths: readonly string[] },
): Promise<RangedInventory> {
  const deadline = Date.now() + INVENTORY_OPTIONS.timeoutMs.default;
  const asWritten = await queries.inventory(options);
  const firstLine = firstLineOf(options.lines);
  const items = asWritten.results.map((item) => ({ item, firstLine }));
  const ranges = options.paths.flatMap((named, at) => {
    const [path, lines] = splitRange(named);
    return path && !asWritten.results[at]?.exists ? { at, path, lines } : [];
  });
  if (ranges.length > MOST_RANGES) throw usageError(`at most ${MOST_RANGES} paths can have a range`);

  const gaps = [asWritten.incomplete];
  for (const { at, path, lines } of ranges) {
    const { results, incomplete } = await queries.inventory({
      ...options,
      paths: [path],
      contents: true,
      lines,
      maxTotalBytes: Math.floor(INVENTORY_OPTIONS.maxTotalBytes.default / ranges.length),
      maxTotalEntries: Math.floor(INVENTORY_OPTIONS.maxTotalEntries.default / ranges.length),
      timeoutMs: Math.max(1, deadline - Date.now()),
    });
    items[at] = { item: results[0] as InventoryItem, firstLine: firstLineOf(lines) };
    gaps.push(incomplete);
  }
  return { items, incomplete: toIncomplete(gaps.flatMap((gap) => (gap ? [gap, ...gap.also] : []))) };
}
