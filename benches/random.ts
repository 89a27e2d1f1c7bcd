import { createHash } from "node:crypto";

/** Draws that depend on the seed alone. */
export class Random {
  #draws = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return (
      createHash("sha256")
        .update(`${this.seed}:${this.#draws++}`)
        .digest()
        .readUIntBE(0, 6) % limit
    );
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error("there is nothing to draw from");
    return item;
  }
}
