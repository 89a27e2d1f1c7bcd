import type { EntryType, InventoryItem } from "../native/contract.ts";
import { plural } from "../quantities.ts";
import { describeNearest } from "../ranking/nearest.ts";
import { looksLikeGlob } from "../results/path-shape.ts";
import type { RangedInventory, RangedItem } from "../results/types.ts";
import { renderDefinitions, renderEntries } from "./definitions.ts";
import { escapeLine, escapeName } from "./escape.ts";
import type { Sink } from "./matches.ts";
import { renderIncomplete, renderNotices } from "./report.ts";
import type { Palette } from "./style.ts";

/** As `ls -F` marks them. */
const MARKS: Record<EntryType, string> = { file: "", directory: "/", symlink: "@", special: "|" };

export function renderInventory(
  result: RangedInventory,
  firstLine: number,
  palette: Palette,
  write: Sink,
): void {
  for (const item of result.results)
    renderItem(item, item.firstLine ?? firstLine, "--files --glob", palette, write);
  write(renderNotices(result.notices) + renderIncomplete(result.incomplete, palette));
}

/** A line for the path. What it holds is indented below, so that contents cannot pass for another path. */
export function renderItem(
  item: RangedItem,
  firstLine: number,
  waysToGlob: string,
  palette: Palette,
  write: Sink,
): void {
  const { definitions, outline, note } = item;
  const facts = item.exists ? factsOf(item, firstLine) : definitions ? [] : [whyNotFound(item, waysToGlob)];
  if (note) facts.push(escapeName(note));
  write(`${palette.path(escapeName(item.path))}:${facts.length > 0 ? " " : ""}${facts.join(", ")}\n`);
  if (definitions)
    write(renderDefinitions(definitions, palette).replace(/^(?=.)|^\n/gm, (blank) => (blank ? "" : "  ")));
  if (outline) write(renderEntries(outline.entries, -1, palette, outline.room));
  for (const { name, type } of item.entries ?? []) write(`  ${escapeName(name)}${MARKS[type]}\n`);
  const lines = item.contents ? item.contents.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  for (const [at, text] of lines.entries())
    write(`  ${palette.number(`${firstLine + at}`)}: ${escapeLine(text)}\n`);
}

function whyNotFound({ path, withheld, nearest = [] }: RangedItem, waysToGlob: string): string {
  if (withheld) return `${withheld === "timeout" ? "not reached" : "unreadable"}, so it may or may not exist`;
  if (nearest.length > 0) return `missing; ${escapeName(describeNearest(nearest))}`;
  return looksLikeGlob(path) ? `missing as written; a path is not a glob: use ${waysToGlob}` : "missing";
}

function factsOf(item: InventoryItem, firstLine: number): string[] {
  return [
    item.target === undefined ? item.type : `symlink to ${escapeName(item.target)}`,
    item.bytes !== undefined && plural(item.bytes, "byte"),
    item.lines !== undefined && plural(item.lines, "line"),
    item.lines !== undefined &&
      item.contents === "" &&
      firstLine > Math.max(item.lines, 1) &&
      "the range is past the end",
    item.binary && "binary",
    item.readable === false && "unreadable",
    item.entries && plural(item.entries.length, "entry", "entries"),
    item.denied && `${item.denied} denied`,
    item.resolves === false && "does not resolve inside the boundary",
    item.withheld && item.withheld !== "unreadable" && `cut by ${item.withheld}`,
  ].filter((fact) => typeof fact === "string");
}
