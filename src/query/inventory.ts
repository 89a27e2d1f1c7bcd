import { usageError } from "../errors.ts";
import { gatherPaths } from "../lanes/paths.ts";
import { concealInError, concealInItems } from "../lanes/private-lines.ts";
import { runJob } from "../native/calls.ts";
import type { InventoryItem, InventorySummary } from "../native/contract.ts";
import { checkOptions } from "../options/check.ts";
import { toInventoryRequest, toPlace } from "../options/request.ts";
import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { InventoryOptions } from "../options/types.ts";
import { toInventoryResult } from "../results/inventory.ts";
import type { InventoryResult } from "../results/types.ts";
import { adviseOnTarget } from "./bad-target.ts";
import type { Caller } from "./caller.ts";
import type { Engine } from "./search.ts";

const notReached = (path: string): InventoryItem => ({
  path,
  exists: false,
  type: null,
  withheld: "timeout",
});

export async function takeInventory(
  given: InventoryOptions,
  caller: Caller,
  engine: Engine = runJob,
): Promise<InventoryResult> {
  const options = checkOptions(given, INVENTORY_OPTIONS, caller.vocabulary);
  const place = toPlace(options);
  const targets = gatherPaths(options, place, caller);
  if (targets.paths.length === 0) throw usageError("an inventory needs at least one path, such as .");
  const request = toInventoryRequest(options, place, targets.paths);
  try {
    const answer = await engine({ request, patterns: [], signal: options.signal });
    const summary: InventorySummary = JSON.parse(answer.summary);
    const items = request.paths.map((path, at) => summary.results[at] ?? notReached(path));
    return toInventoryResult(concealInItems(items, targets), request, caller.vocabulary);
  } catch (error) {
    throw adviseOnTarget(concealInError(error, targets), targets.paths, caller.vocabulary);
  }
}
