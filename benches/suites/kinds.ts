import { extname } from "node:path";
import type { Corpus } from "../corpora/corpus.ts";
import { commonIdentifier, rareIdentifier, rareIdentifiers } from "../corpora/draw.ts";
import type { Query } from "../tools/query.ts";

/** Draws the words that a kind of query is made of. */
class Words {
  constructor(
    private readonly corpus: Corpus,
    private readonly seed: string,
  ) {}

  get rare(): string {
    return rareIdentifier(this.corpus, this.seed);
  }

  get several(): string[] {
    return rareIdentifiers(this.corpus, this.seed, 5);
  }

  get common(): string {
    return commonIdentifier(this.corpus, this.seed, this.corpus.files.length / 4);
  }

  /** The corpus's most frequent extension, without the dot. */
  get extension(): string {
    const counts = new Map<string, number>();
    for (const file of this.corpus.files) counts.set(extname(file), (counts.get(extname(file)) ?? 0) + 1);
    counts.delete("");
    return [...counts].reduce((a, b) => (b[1] > a[1] ? b : a))[0].slice(1);
  }
}

const KINDS = {
  "rare literal": (w) => ({ pattern: w.rare }),
  "common literal": (w) => ({ pattern: w.common }),
  "first 200 rows": (w) => ({ pattern: w.common, first: 200 }),
  "-i": (w) => ({ pattern: w.rare.toUpperCase(), ignoreCase: true }),
  "-S": (w) => ({ pattern: w.rare.toLowerCase(), smartCase: true }),
  "-w": (w) => ({ pattern: w.common, word: true }),
  "five literals": (w) => ({ pattern: w.several }),
  "non-ASCII literal": () => ({ pattern: "Müller" }),
  "regex with a literal": (w) => ({ pattern: `\\w*${w.rare.slice(2)}\\s*\\W`, regex: true }),
  "regex of alternatives": (w) => ({ pattern: `(${w.several.join("|")})\\b`, regex: true }),
  "regex with no literal": () => ({ pattern: "[A-Z]{12}[0-9]{3}", regex: true }),
  "regex across lines": (w) => ({ pattern: `${w.rare}.*\\n\\s*\\S`, regex: true, multiline: true }),
  "-C 3": (w) => ({ pattern: w.common, context: 3 }),
  "-l": (w) => ({ pattern: w.common, mode: "files" }),
  "-c": (w) => ({ pattern: w.common, mode: "count" }),
  "-m 1": (w) => ({ pattern: w.common, maxCount: 1 }),
  "--glob": (w) => ({ pattern: w.rare, globs: [`*.${w.extension}`, "!*test*"] }),
  "--type": (w) => ({ pattern: w.rare, types: ["asm", "sh"] }),
  "--type-not": (w) => ({ pattern: w.rare, typesNot: ["c", "go"] }),
  "--max-depth 3": (w) => ({ pattern: w.rare, maxDepth: 3 }),
  "--no-hidden": (w) => ({ pattern: w.rare, noHidden: true }),
  "--no-ignore": (w) => ({ pattern: w.rare, noIgnore: true }),
  "--files": () => ({ mode: "list" }),
} satisfies Record<string, (words: Words) => Query>;

export type Kind = keyof typeof KINDS;

export const ALL_KINDS = Object.keys(KINDS) as Kind[];

export function queryOf(kind: Kind, corpus: Corpus, seed: string): Query {
  return KINDS[kind](new Words(corpus, seed));
}
