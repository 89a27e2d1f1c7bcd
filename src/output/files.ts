import type { FileCount } from "../results/types.ts";
import { escapeName } from "./escape.ts";
import type { Sink } from "./matches.ts";
import { PLAIN, type Style } from "./style.ts";

/** One path a row. `exact` leaves names unescaped, for a program that splits them at NUL. */
export function renderFiles(files: string[], { palette, pathEnd }: Style, exact: boolean, write: Sink): void {
  if (files.length === 0) return;
  // One look at all the names together saves a call for each.
  const together = files.join("");
  const asTheyAre = palette === PLAIN && (exact || escapeName(together) === together);
  const names = asTheyAre ? files : files.map((file) => palette.path(escapeName(file)));
  write(names.join(pathEnd ?? "\n"));
  write(pathEnd ?? "\n");
}

export function renderCounts(
  counts: FileCount[],
  { palette, pathEnd, omitsPaths }: Style,
  write: Sink,
): void {
  for (const { file, count } of counts)
    write(omitsPaths ? `${count}\n` : `${palette.path(escapeName(file))}${pathEnd ?? ":"}${count}\n`);
}
