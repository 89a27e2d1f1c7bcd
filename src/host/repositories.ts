import { existsSync } from "node:fs";
import { RepoSearchError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import type { NativeIndex } from "../native/contract.ts";
import { openIndex, statusOf } from "../native/warm-index.ts";
import type { HostStatus } from "./protocol.ts";

/** The repositories that were started in a host, by boundary. It serves no other. */
export class Repositories {
  readonly #indexes = new Map<string, NativeIndex>();

  start(root: string): void {
    const boundary = boundaryOf(root);
    if (!this.#indexes.has(boundary)) this.#indexes.set(boundary, openIndex(boundary));
  }

  rebuild(root: string): void {
    const boundary = boundaryOf(root);
    this.indexFor(boundary).close();
    this.#indexes.set(boundary, openIndex(boundary));
  }

  indexFor(root: string): NativeIndex {
    const index = this.#indexes.get(boundaryOf(root));
    if (index) return index;
    throw new RepoSearchError(
      "host",
      "this repository is not indexed; run `repo-search-ctl index start` in it",
    );
  }

  /** Frees the indexes of folders that are gone, such as removed worktrees. */
  dropDeleted(): void {
    for (const [root, index] of this.#indexes) {
      if (existsSync(root)) continue;
      index.close();
      this.#indexes.delete(root);
    }
  }

  list(): HostStatus["repositories"] {
    return [...this.#indexes].map(([root, index]) => ({ root, ...statusOf(index) }));
  }
}
