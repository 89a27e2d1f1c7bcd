import { withAnchors } from "../definitions/anchors.ts";
import { firstLineOf } from "../options/check.ts";
import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { InventoryOptions } from "../options/types.ts";
import { inventoryWithRanges } from "../query/ranges.ts";
import { inventoryAnswer } from "./answers.ts";
import { addOutlines } from "./outlines.ts";
import { DEFAULT_ROWS, MOST_ROWS, type PageOptions, pageOf } from "./page.ts";
import { COMMON_FIELDS, COMMON_OPTIONS, type Tool } from "./tool.ts";

export const inventoryTool: Tool<InventoryOptions & PageOptions & { limit?: number }> = {
  description:
    "ls, stat, wc -l and cat for many paths in one call. Says whether each path exists, gives a file's size and line count " +
    "and a folder's entries, and with contents or lines gives a file's numbered lines. " +
    'To read several ranges at once, give each path its own: ["a.ts:745-760", "b.ts:602-613"]. ' +
    '"a.ts#Store.open" reads one definition. A source file gives its outline when contents are not asked for, or cannot fit. ' +
    "An answer is complete unless it says INCOMPLETE.",
  table: { ...INVENTORY_OPTIONS, ...COMMON_OPTIONS, limit: COMMON_OPTIONS.max },
  fields: {
    paths: {
      option: "paths",
      description:
        "Files and folders, not globs; a file may end in :first-last or #name (default: the working folder)",
    },
    path: { option: "paths", unlisted: true },
    file_path: { option: "paths", unlisted: true },
    contents: { option: "contents" },
    lines: { option: "lines", description: 'Give only these lines of each file, such as "10-40" or "200-"' },
    encoding: { option: "encoding" },
    ...COMMON_FIELDS,
    limit: { option: "limit", unlisted: true },
  },
  async run(queries, { max, limit, offset, maxOutputBytes, paths = ["."], ...options }) {
    // Claude Code's Read takes the first line as `offset`, and a count of lines as `limit`.
    const isLikeRead = paths.length === 1 && options.lines === undefined && (offset ?? limit) !== undefined;
    const first = Math.max(offset ?? 1, 1);
    const lines = isLikeRead ? `${first}-${limit ? first + limit - 1 : ""}` : options.lines;
    const ranged = inventoryWithRanges(queries.inventory, {
      ...options,
      paths,
      lines,
      maxEntries: INVENTORY_OPTIONS.maxEntries.ceiling,
    });
    const size = pageOf({ maxOutputBytes });
    const result = await withAnchors(ranged, { ...options, paths }, size.bytes, queries);
    if (lines === undefined && !offset) await addOutlines(result.results, options, size, queries);
    await queries.addNearest(result.results, { ...options, paths });
    const [only] = result.results;
    const readsFile = isLikeRead && only?.bytes !== undefined && only.firstLine === undefined;
    // A file is read for all of its lines, so only the limit on bytes cuts it.
    const reads =
      options.contents ||
      options.lines !== undefined ||
      result.results.some((item) => item.contents ?? item.outline ?? item.definitions);
    const paging = readsFile ? { max, offset: first } : { max: max ?? limit, offset };
    const page = pageOf({ ...paging, maxOutputBytes }, reads ? MOST_ROWS : DEFAULT_ROWS);
    return inventoryAnswer(result, firstLineOf(lines), page, readsFile);
  },
};
