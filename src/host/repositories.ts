import { existsSync } from "node:fs";
import { debug } from "../debug.ts";
import { RepoSearchError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import type { NativeIndex } from "../native/contract.ts";
import { openIndex, statusOf } from "../native/warm-index.ts";
import type { HostStatus } from "./protocol.ts";

/** How often `dropUnused` is due. */
export const UPKEEP_MS = 2000;
/** How long an index outlives its last holder, so that a server that restarts finds it warm. */
export const LINGER_MS = 60_000;

interface Entry {
  index: NativeIndex;
  holders: Set<object>;
  lastUsed: number;
}

/** The indexes of a process, by boundary. Each lasts while something holds it and its folder exists. */
export class Repositories {
  readonly #entries = new Map<string, Entry>();

  /** The index of the repository around `root`, which is built if need be. */
  hold(root: string, holder: object): NativeIndex {
    const boundary = boundaryOf(root);
    const entry = this.#entries.get(boundary) ?? {
      index: openIndex(boundary),
      holders: new Set(),
      lastUsed: 0,
    };
    this.#entries.set(boundary, entry);
    entry.holders.add(holder);
    return entry.index;
  }

  release(holder: object): void {
    for (const entry of this.#entries.values()) if (entry.holders.delete(holder)) entry.lastUsed = Date.now();
  }

  /** Throws unless there is one. */
  indexAt(boundary: string): NativeIndex {
    return this.#entryOf(boundary).index;
  }

  countHolders(index: NativeIndex): number {
    return [...this.#entries.values()].find((entry) => entry.index === index)?.holders.size ?? 0;
  }

  rebuild(root: string): void {
    const boundary = boundaryOf(root);
    const entry = this.#entryOf(boundary);
    entry.index.close();
    entry.index = openIndex(boundary);
  }

  /** Frees the indexes that nothing holds, and those of folders that are gone, such as removed worktrees. */
  dropUnused(): void {
    for (const [root, { index, holders, lastUsed }] of this.#entries) {
      if (existsSync(root) && (holders.size > 0 || Date.now() - lastUsed < LINGER_MS)) continue;
      debug(`freeing the index of ${root}`);
      index.close();
      this.#entries.delete(root);
    }
  }

  list(): HostStatus["repositories"] {
    return [...this.#entries].map(([root, { index }]) => ({ root, ...statusOf(index) }));
  }

  close(): void {
    for (const { index } of this.#entries.values()) index.close();
    this.#entries.clear();
  }

  #entryOf(boundary: string): Entry {
    const entry = this.#entries.get(boundary);
    if (!entry) {
      throw new RepoSearchError(
        "host",
        "this repository is not indexed; run `repo-search-ctl index start` in it",
      );
    }
    entry.lastUsed = Date.now();
    return entry;
  }
}
