/** The option `absolute`. Engines know only relative paths, so that every interface shares their answers. */
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { FilesOptions } from "../options/types.ts";
import type { Incomplete } from "../results/types.ts";

type Row = string | { file: string };

/** The fields of a result that list rows. */
const ROW_LISTS = ["matches", "files", "counts", "definitions", "hits"] as const;

type Result = { incomplete: Incomplete | null } & { [List in (typeof ROW_LISTS)[number]]?: Row[] };

const unchanged = <Value>(value: Value) => value;

/** Gives the function that spells a row's path as `options` ask. It changes the row in place. */
export function rowSpeller(
  options: FilesOptions & { input?: unknown },
): <Kind extends Row>(row: Kind) => Kind {
  if (options?.absolute !== true) return unchanged;
  // A bad root is for the usual check to refuse.
  const root = resolve(String(options.root ?? "."));
  let realRoot: string | undefined;
  let last = { relative: "", absolute: root };

  function spell(relative: string): string {
    if (options.input !== undefined && relative === "<stdin>") return relative;
    if (relative === last.relative) return last.absolute;
    // `..` leads up from the folder itself, not from a link to it.
    const leavesRoot = /^\.\.(\/|$)/.test(relative);
    if (leavesRoot) realRoot ??= realpathSync.native(root);
    last = { relative, absolute: resolve((leavesRoot && realRoot) || root, relative) };
    return last.absolute;
  }

  return (row) => {
    if (typeof row === "string") return spell(row) as typeof row;
    row.file = spell(row.file);
    return row;
  };
}

/** As `rowSpeller`, for every path of a result. Call it before the search, while the working directory is the same. */
export function resultSpeller(options: FilesOptions): <Kind extends Result>(result: Kind) => Kind {
  const spell = rowSpeller(options);
  if (spell === unchanged) return unchanged;
  return (result) => {
    for (const list of ROW_LISTS) result[list] &&= result[list].map(spell);
    const { incomplete } = result;
    for (const shortfall of incomplete ? [incomplete, ...incomplete.also] : []) {
      shortfall.paths = shortfall.paths.map(spell);
    }
    return result;
  };
}
