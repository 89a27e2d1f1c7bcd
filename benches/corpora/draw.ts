import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CACHE } from "../cache.ts";
import { Random } from "../random.ts";
import { ripgrepCount } from "../tools/ripgrep.ts";
import type { Corpus } from "./corpus.ts";

const IDENTIFIER = /\b[A-Za-z_]\w{5,39}\b/g;
const RARE_ROWS = 20;
const COMMON_ROWS = 20_000;

/** The identifiers in 64 KiB from anywhere in a random file. */
function sample(corpus: Corpus, random: Random): string[] {
  const bytes = readFileSync(join(corpus.root, random.pick(corpus.files)));
  const start = random.below(Math.max(1, bytes.length - 65_536));
  const piece = bytes.subarray(start, start + 65_536);
  return piece.includes(0) ? [] : (piece.toString("latin1").match(IDENTIFIER) ?? []);
}

/** Each count costs a whole ripgrep run, so they are kept between runs. They only steer the draw. */
function rowsOf(corpus: Corpus, word: string): number {
  const key = createHash("sha256").update(`${corpus.root}:${corpus.files.length}`).digest("hex");
  const file = join(CACHE, "counts", `${key}.json`);
  const counts = new Map<string, number>(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : []);
  const rows = counts.get(word) ?? ripgrepCount(corpus.root, word);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify([...counts.set(word, rows)]));
  return rows;
}

/** Distinct identifiers that `accept` takes: for each, a random file, then a random one of its names. */
export function draw(
  corpus: Corpus,
  seed: string,
  count: number,
  accept: (word: string) => boolean,
): string[] {
  const random = new Random(seed);
  const words = new Set<string>();
  for (let tries = 0; words.size < count; tries++) {
    if (tries > 200 + count * 50) throw new Error(`${corpus.name} has too few identifiers to draw ${count}`);
    const names = [...new Set(sample(corpus, random))];
    const word = names.length > 0 ? random.pick(names) : undefined;
    if (word && accept(word)) words.add(word);
  }
  return [...words];
}

export function identifiers(corpus: Corpus, seed: string, count: number): string[] {
  return draw(corpus, seed, count, (word) => rowsOf(corpus, word) <= COMMON_ROWS);
}

export function rareIdentifiers(corpus: Corpus, seed: string, count: number): string[] {
  return draw(
    corpus,
    `rare ${seed}`,
    count,
    (word) => word.length >= 10 && rowsOf(corpus, word) <= RARE_ROWS,
  );
}

export function rareIdentifier(corpus: Corpus, seed: string): string {
  return rareIdentifiers(corpus, seed, 1).join();
}

/** Widespread identifiers with as near to `rows` rows as the corpus offers. */
export function commonIdentifiers(corpus: Corpus, seed: string, count: number, rows = COMMON_ROWS): string[] {
  const random = new Random(`common ${seed}`);
  const samples = Math.min(1000, corpus.files.length);
  const seen = new Map<string, { uses: number; files: number }>();
  for (let index = 0; index < samples; index++) {
    const words = sample(corpus, random);
    for (const word of words) {
      const entry = seen.get(word) ?? { uses: 0, files: 0 };
      entry.uses++;
      seen.set(word, entry);
    }
    for (const word of new Set(words)) {
      const entry = seen.get(word);
      if (entry) entry.files++;
    }
  }
  const nearest = (words: [string, number][]) =>
    words.sort(([, a], [, b]) => Math.abs(Math.log(a / rows)) - Math.abs(Math.log(b / rows))).map(([w]) => w);
  const estimates = [...seen]
    .filter(([, { files }]) => files >= samples / 100)
    .map(([word, { uses }]): [string, number] => [word, (uses * corpus.files.length) / samples]);
  const shortlist = nearest(estimates).slice(0, 3 + count * 2);
  if (shortlist.length < count) throw new Error(`${corpus.name} has too few widespread identifiers`);
  return nearest(shortlist.map((word) => [word, rowsOf(corpus, word)])).slice(0, count);
}

export function commonIdentifier(corpus: Corpus, seed: string, rows: number): string {
  return commonIdentifiers(corpus, seed, 1, rows).join();
}
