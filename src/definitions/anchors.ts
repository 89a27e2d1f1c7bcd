/** Paths of an inventory that name a definition, as in `store.ts#Store.open` or `README.md#Install`. */
import { usageError } from "../errors.ts";
import type { InventoryOptions } from "../options/types.ts";
import type { RangedInventory, RangedItem } from "../results/types.ts";
import type { Lookups } from "./lookups.ts";
import { orElse } from "./unasked.ts";

const MOST_ANCHORS = 100;

/** A path that exists as written is taken so. The definitions share `room`, and the time that the call has left. */
export async function withAnchors(
  inventory: Promise<RangedInventory>,
  { paths, signal, encoding, timeoutMs = 30_000 }: InventoryOptions,
  room: number | undefined,
  lookups: Lookups,
): Promise<RangedInventory> {
  const deadline = Date.now() + timeoutMs;
  const result = await inventory;
  const anchors = result.results.flatMap((item, at) => {
    const [, path, name] = (!item.exists && /^(.*?[^/#])#(.*\S.*)$/.exec(paths?.[at] ?? item.path)) || [];
    return path && name ? { at, path, name } : [];
  });
  if (anchors.length > MOST_ANCHORS) throw usageError(`at most ${MOST_ANCHORS} paths can name a definition`);
  for (const { at, path, name } of anchors) {
    const item = result.results[at] as RangedItem;
    const found = await lookups
      .definitions(
        { name, paths: [path], signal, encoding, timeoutMs: Math.max(1, deadline - Date.now()) },
        { room: room && Math.floor(room / anchors.length), headings: true },
      )
      .catch(orElse(undefined));
    if (!found) continue;
    const { definitions, incomplete, notices } = found;
    const note = [
      definitions.length === 0 && "no such definition",
      ...notices.map((it) => it.message),
      incomplete?.detail,
    ];
    result.results[at] = {
      path: item.path,
      exists: definitions.length > 0,
      type: null,
      definitions,
      note: note.filter(Boolean).join("; ") || undefined,
    };
  }
  return result;
}
