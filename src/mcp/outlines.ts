/** Gives an inventory's source files their outlines: when no contents were asked for, or when those cannot fit. */
import type { Lookups } from "../definitions/lookups.ts";
import { orElse } from "../definitions/unasked.ts";
import type { InventoryOptions } from "../options/types.ts";
import { HOW_TO_READ } from "../output/definitions.ts";
import type { Page } from "../output/fit.ts";
import type { RangedItem } from "../results/types.ts";

/** An inventory of more files than this is a check on them, not a first look. */
const MOST_FILES = 10;
/** An outline is an extra, so it gets less time than the call. */
const TIMEOUT_MS = 2000;
/** For the indent and the number of a line. */
const LINE_BYTES = 8;
const SHARE_OF_PAGE = 7 / 8;

export async function addOutlines(
  items: RangedItem[],
  { signal, encoding }: InventoryOptions,
  page: Page,
  lookups: Lookups,
): Promise<void> {
  const files = items.filter(
    (item) => item.type === "file" && !item.binary && item.readable !== false && item.firstLine === undefined,
  );
  const isTooLong = (item: RangedItem) => (item.bytes ?? 0) + LINE_BYTES * (item.lines ?? 0) > page.bytes;
  const wanting = files.filter((item) => item.contents === undefined || isTooLong(item));
  if (wanting.length === 0 || wanting.length > MOST_FILES) return;
  const outlineOf = async (item: RangedItem) => {
    const { definitions, incomplete } = await lookups.outline({
      paths: [item.path],
      signal,
      encoding,
      timeoutMs: TIMEOUT_MS,
    });
    // Where a long file is mostly one value or one function, its first lines say more than its outline.
    if (definitions.length < (item.contents === undefined ? 1 : 3)) return;
    const why = item.contents === undefined ? "outline" : "too long to show whole, so this is its outline";
    item.note = `${why}${incomplete ? " in part" : ""}; ${HOW_TO_READ}`;
    item.outline = { entries: definitions, room: Math.floor((page.bytes * SHARE_OF_PAGE) / wanting.length) };
    item.contents = undefined;
  };
  await Promise.all(wanting.map((item) => outlineOf(item).catch(orElse(undefined))));
}
