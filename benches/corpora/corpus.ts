import { ripgrepFiles } from "../tools/ripgrep.ts";

/** A tree to search, prepared when first used. */
export class Corpus {
  #root: string | undefined;
  #files: string[] | undefined;

  constructor(
    readonly name: string,
    private readonly prepare: () => string,
  ) {}

  get root(): string {
    this.#root ??= this.prepare();
    return this.#root;
  }

  get files(): string[] {
    this.#files ??= ripgrepFiles(this.root).sort();
    return this.#files;
  }
}
