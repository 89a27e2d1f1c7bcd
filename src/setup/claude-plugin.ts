/** Turns the plugin on in the user's settings, as `claude plugin install` does. The package is its marketplace. */
import { dirname } from "node:path";
import { ownFolder } from "./install.ts";
import type { JsonDraft } from "./json-draft.ts";

const MARKETPLACE = ["extraKnownMarketplaces", "repo-search"];
export const PLUGIN_SWITCH = ["enabledPlugins", "repo-search@repo-search"];

export function addPlugin(draft: JsonDraft): void {
  draft.set(MARKETPLACE, { source: { source: "directory", path: dirname(ownFolder()) } });
  draft.set(PLUGIN_SWITCH, true);
}

export function removePlugin(draft: JsonDraft): void {
  for (const key of [PLUGIN_SWITCH, MARKETPLACE]) if (draft.get(key) !== undefined) draft.remove(key);
}

/** The folder that the user's settings name as the marketplace. */
export const marketplaceIn = (draft: JsonDraft) => draft.get([...MARKETPLACE, "source", "path"]);
