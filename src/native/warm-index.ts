import { REPOSITORY_OPTIONS } from "../options/table.ts";
import type { RepositoryOptions } from "../options/types.ts";
import { callAddon } from "./calls.ts";
import type { IndexStatus, NativeIndex } from "./contract.ts";

const POLL_MS = 5;

/** Starts indexing `root` in the background. */
export function openIndex(root: string, { freshness, maxMemoryBytes }: RepositoryOptions = {}): NativeIndex {
  const cap = maxMemoryBytes ?? REPOSITORY_OPTIONS.maxMemoryBytes.default;
  return callAddon((native) => new native.Index(root, freshness === "sweep", cap));
}

export const statusOf = (index: NativeIndex): IndexStatus => JSON.parse(index.status());

/** Waits for the build to end. The timer keeps the process alive meanwhile, which the index alone does not. */
export async function untilBuilt(index: NativeIndex): Promise<void> {
  while (statusOf(index).health === "building") await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
