/** All that a plain search does not need. Node parses the whole program on every start, so this is a file of its own. */
export { codexRules } from "../withheld/codex.ts";
export { definitionsAfterCut } from "./after-cut.ts";
export { help } from "./help.ts";
export { runInventory } from "./inventory.ts";
export { runLookup } from "./lookups.ts";
export { runRanked } from "./ranked.ts";
