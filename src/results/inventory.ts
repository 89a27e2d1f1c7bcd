import type { InventoryBound, InventoryItem, InventoryRequest } from "../native/contract.ts";
import { INVENTORY_OPTIONS } from "../options/table.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { formatNumber, formatSize, plural } from "../quantities.ts";
import { advise, raiser, suggest } from "./advice.ts";
import { MAX_NAMED_PATHS, toIncomplete } from "./incomplete.ts";
import type { InventoryResult } from "./types.ts";

export function toInventoryResult(
  results: InventoryItem[],
  request: InventoryRequest,
  vocabulary: Vocabulary,
): InventoryResult {
  const bounds = new Set(results.flatMap((item) => (item.withheld as InventoryBound | undefined) ?? []));
  const shortfalls = [...bounds].map((bound) => {
    const paths = results.filter((item) => item.withheld === bound).map((item) => item.path);
    return {
      bound,
      detail: describe(bound, paths.length, request, vocabulary),
      paths: paths.slice(0, MAX_NAMED_PATHS),
    };
  });
  return { schemaVersion: 1, results, incomplete: toIncomplete(shortfalls) };
}

function describe(bound: InventoryBound, count: number, request: InventoryRequest, vocabulary: Vocabulary) {
  const raise = raiser(request, INVENTORY_OPTIONS, vocabulary);
  const files = plural(count, "file");
  const folders = plural(count, "folder");
  const fewer = "ask for fewer paths";
  switch (bound) {
    case "max-file-bytes":
      return advise(`${files} over ${formatSize(request.maxBytes)} went unread`, raise("maxBytes"));
    case "max-content-bytes":
      return advise(
        `${files} had more than ${formatSize(request.maxContentBytes)} of contents`,
        suggest("ask for a range with", vocabulary("lines")),
        raise("maxContentBytes"),
      );
    case "max-total-bytes":
      return advise(
        `${files} did not fit in ${formatSize(request.maxTotalBytes)}`,
        fewer,
        raise("maxTotalBytes"),
      );
    case "max-entries":
      return advise(
        `${folders} had more than ${plural(request.maxEntries, "entry", "entries")}`,
        raise("maxEntries"),
      );
    case "max-total-entries":
      return advise(
        `${folders} did not fit in ${plural(request.maxTotalEntries, "entry", "entries")}`,
        fewer,
        raise("maxTotalEntries"),
      );
    case "timeout":
      return advise(`stopped after ${formatNumber(request.timeoutMs)} ms`, fewer, raise("timeoutMs"));
    case "unreadable":
      return `${plural(count, "path")} could not be read`;
    case "changed":
      return advise(`${files} changed while being read`, "ask again");
  }
}
