import type { EntryType, InventoryItem } from "../native/contract.ts";
import { plural } from "../quantities.ts";
import type { InventoryResult } from "../results/types.ts";
import { escapeLine, escapeName } from "./escape.ts";
import type { Sink } from "./matches.ts";
import { renderIncomplete } from "./report.ts";
import type { Palette } from "./style.ts";

/** As `ls -F` marks them. */
const MARKS: Record<EntryType, string> = { file: "", directory: "/", symlink: "@", special: "|" };

/** A line for each path. What it holds is indented below, so that contents cannot pass for another path. */
export function renderInventory(
  result: InventoryResult,
  firstLine: number,
  palette: Palette,
  write: Sink,
): void {
  for (const item of result.results) {
    write(`${palette.path(escapeName(item.path))}: ${factsOf(item).join(", ")}\n`);
    for (const { name, type } of item.entries ?? []) write(`  ${escapeName(name)}${MARKS[type]}\n`);
    const lines = item.contents ? item.contents.replace(/\r?\n$/, "").split(/\r?\n/) : [];
    for (const [at, text] of lines.entries())
      write(`  ${palette.number(`${firstLine + at}`)}: ${escapeLine(text)}\n`);
  }
  write(renderIncomplete(result.incomplete, palette));
}

function factsOf(item: InventoryItem): string[] {
  if (!item.exists) return ["missing"];
  return [
    item.type,
    item.bytes !== undefined && plural(item.bytes, "byte"),
    item.lines !== undefined && plural(item.lines, "line"),
    item.binary && "binary",
    item.readable === false && "unreadable",
    item.entries && plural(item.entries.length, "entry", "entries"),
    item.denied && `${item.denied} denied`,
    item.resolves !== undefined && (item.resolves ? "resolves" : "does not resolve inside the boundary"),
    item.withheld && `cut by ${item.withheld}`,
  ].filter((fact) => typeof fact === "string");
}
