import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { InventoryOptions } from "../options/types.ts";
import { inventoryAnswer } from "./answers.ts";
import { DEFAULT_ROWS, MOST_ROWS, type PageOptions, pageOf } from "./page.ts";
import { inventoryWithRanges } from "./ranges.ts";
import { COMMON_FIELDS, COMMON_OPTIONS, type Tool } from "./tool.ts";

export const inventoryTool: Tool<InventoryOptions & PageOptions> = {
  description:
    "ls, stat, wc -l and cat for many paths in one call. Says whether each path exists, gives a file's size and line count " +
    "and a folder's entries, and with contents or lines gives a file's numbered lines. " +
    'To read several ranges at once, give each path its own: ["a.ts:745-760", "b.ts:602-613"]. ' +
    "An answer is complete unless it says INCOMPLETE.",
  table: { ...INVENTORY_OPTIONS, ...COMMON_OPTIONS },
  fields: {
    paths: {
      option: "paths",
      description:
        "Files and folders, not globs; a file may end in :first-last (default: the working folder)",
    },
    path: { option: "paths", unlisted: true },
    contents: { option: "contents" },
    lines: { option: "lines", description: 'Give only these lines of each file, such as "10-40" or "200-"' },
    encoding: { option: "encoding" },
    ...COMMON_FIELDS,
  },
  async run(queries, { max, offset, maxOutputBytes, paths = ["."], ...options }) {
    const result = await inventoryWithRanges(queries, {
      ...options,
      paths,
      maxEntries: INVENTORY_OPTIONS.maxEntries.ceiling,
    });
    // A file is read for all of its lines, so only the limit on bytes cuts it.
    const reads =
      options.contents || options.lines !== undefined || result.items.some(({ item }) => item.contents);
    return inventoryAnswer(result, pageOf({ max, offset, maxOutputBytes }, reads ? MOST_ROWS : DEFAULT_ROWS));
  },
};
