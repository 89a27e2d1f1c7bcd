/** The lines that help to narrow an answer that was cut. */
import type { Share, Totals } from "../native/contract.ts";
import { formatNumber, plural } from "../quantities.ts";
import { escapeName } from "./escape.ts";

/** Names are dropped from a line that is longer. */
const LINE_LENGTH = 160;

/** `rowsAre` is what the rows stand for. A count has a line of its own for the total. */
export function describeTotals(totals: Totals, rowsAre: "lines" | "files" | "counts"): string[] {
  const { rows, files, isExact, topFolders, topFiles, topExtensions } = totals;
  const all =
    rowsAre === "files" ? plural(files, "file") : `${plural(rows, "row")} in ${plural(files, "file")}`;
  const extensions = topExtensions.map((it) => ({ ...it, name: `*.${it.name}` }));
  // What holds every row, or a single one, narrows nothing.
  const shares = (title: string, each: Share[]) => {
    const entries = each.filter((it) => it.rows > 1 && it.rows < rows).map(describeShare);
    while (entries.join(", ").length > LINE_LENGTH) entries.pop();
    return entries.length > 0 ? [`top ${title}: ${entries.join(", ")}`] : [];
  };
  return [
    ...(rowsAre === "counts" ? [] : [`in all: ${isExact ? "" : "at least "}${all}`]),
    ...shares("folders", topFolders),
    ...shares("files", topFiles),
    ...shares("types", extensions),
  ];
}

const describeShare = ({ name, rows }: Share) => `${escapeName(name)} (${formatNumber(rows)})`;
