import { lookupsOn } from "../definitions/lookups.ts";
import type { CallOptions, FilesOptions, InventoryOptions, SearchOptions } from "../options/types.ts";
import type { Caller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { answer, type Engine } from "../query/search.ts";
import type { FuzzyOptions, RankOptions } from "../ranking/options.ts";
import { addNearestPaths, findFiles, rankHits } from "../ranking/queries.ts";
import type { RangedItem } from "../results/types.ts";

/** The tools get only this, so a path that one of them derives is held to the same place and rules as any other. */
export type Queries = ReturnType<typeof queriesAt>;

export function queriesAt(place: CallOptions, caller: Caller, engine: Engine) {
  return {
    ...lookupsOn(engine, caller, place),
    search: (options: SearchOptions) => answer("search", { ...options, ...place }, caller, engine),
    files: (options: FilesOptions) => answer("list", { ...options, ...place }, caller, engine),
    rank: (options: RankOptions) => rankHits({ ...options, ...place }, caller, engine),
    fuzzy: (options: FuzzyOptions) => findFiles({ ...options, ...place }, caller, engine),
    addNearest: (items: RangedItem[], options: CallOptions) =>
      addNearestPaths(items, { ...options, ...place }, caller, engine),
    inventory: (options: InventoryOptions) => takeInventory({ ...options, ...place }, caller, engine),
  };
}
