/**
 * A paths file may lie in the temp folder, outside the boundary. Echoing its lines as bad paths would make
 * `--paths-file` a way to read any file there, so they are named by number instead.
 */
import { culpritOf, type ErrorCode, RepoSearchError } from "../errors.ts";
import type { InventoryItem } from "../native/contract.ts";
import type { Paths } from "./paths.ts";

const TARGET_PROBLEMS: Partial<Record<ErrorCode, string>> = {
  "not-found": "does not exist",
  "outside-boundary": "is outside the boundary",
  denied: "is denied",
  io: "cannot be opened",
};

const lineLabel = (index: number) => `line ${index + 1} of the paths file`;

export function concealInError(error: unknown, { paths, privateLines }: Paths): unknown {
  if (!privateLines || !(error instanceof RepoSearchError)) return error;
  const problem = TARGET_PROBLEMS[error.code];
  if (!problem) return error;
  const culprit = culpritOf(error, paths);
  const line = culprit === undefined ? -1 : privateLines.indexOf(culprit);
  const subject = line < 0 ? (culprit ?? "a named path") : `the path on ${lineLabel(line)}`;
  const hint = culprit && /^\s|\s$|\r/.test(culprit) ? "; its white space counts as part of it" : "";
  return new RepoSearchError(error.code, `${subject} ${problem}${hint}`);
}

/** A file in which most lines name nothing is not a list of this repository's paths, and stays unseen. */
export function concealInItems(items: InventoryItem[], { paths, privateLines }: Paths): InventoryItem[] {
  if (!privateLines) return items;
  const lineIndexes = privateLines.flatMap((line, index) => (line === "" ? [] : index));
  const firstListed = paths.length - lineIndexes.length;
  const existing = items.slice(firstListed).filter((item) => item.exists).length;
  if (2 * existing >= lineIndexes.length) return items;
  return items.map((item, position) => {
    const index = lineIndexes[position - firstListed];
    return item.exists || index === undefined ? item : { ...item, path: `(${lineLabel(index)})` };
  });
}
