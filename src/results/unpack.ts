import type { Parcel, SearchRequest } from "../native/contract.ts";
import { Cursor } from "./cursor.ts";
import type { FileCount, Match } from "./types.ts";

/** Paths that are unpacked a batch at a time, so that printing them never holds them all. */
export class PackedFiles {
  readonly length: number;
  readonly #answer: Parcel;

  constructor(answer: Parcel) {
    this.length = answer.rows;
    this.#answer = answer;
  }

  slice(_start: 0, end: number): PackedFiles {
    return new PackedFiles({ ...this.#answer, rows: Math.min(end, this.length) });
  }

  *batches(size = 1024): Generator<string[]> {
    const cursor = new Cursor(this.#answer);
    for (let left = this.length; left > 0; left -= size) yield cursor.strings(Math.min(left, size));
  }

  toJSON(): string[] {
    return new Cursor(this.#answer).strings(this.length);
  }
}

export function unpackCounts(answer: Parcel): FileCount[] {
  const cursor = new Cursor(answer);
  const counts: FileCount[] = [];
  while (cursor.more) counts.push({ file: cursor.string(), count: cursor.number() });
  return counts;
}

/** What decides the parts of a row's record. */
type Layout = Pick<SearchRequest, "before" | "after" | "positions" | "identifies" | "groups" | "symbols">;

/** Rows that are unpacked as they are asked for, so that printing them never holds them all. */
export class PackedMatches implements Iterable<Match> {
  readonly length: number;
  readonly withContext: boolean;
  readonly #answer: Parcel;
  readonly #layout: Layout;

  constructor(answer: Parcel, layout: Layout) {
    this.length = answer.rows;
    this.withContext = layout.before + layout.after > 0;
    this.#answer = answer;
    this.#layout = layout;
  }

  *[Symbol.iterator](): Iterator<Match> {
    const next = this.#reader();
    for (let row = 0; row < this.length; row++) yield next();
  }

  slice(_start: 0, end: number): PackedMatches {
    return new PackedMatches({ ...this.#answer, rows: Math.min(end, this.length) }, this.#layout);
  }

  toJSON(): Match[] {
    // Spreading the iterator takes a sixth longer.
    const [next, matches] = [this.#reader(), new Array<Match>(this.length)];
    for (let row = 0; row < matches.length; row++) matches[row] = next();
    return matches;
  }

  #reader(): () => Match {
    const cursor = new Cursor(this.#answer);
    const { positions, identifies, groups, symbols } = this.#layout;
    let [file, leftInFile] = ["", 0];
    return () => {
      if (leftInFile === 0) [file, leftInFile] = [cursor.file(), cursor.number()];
      leftInFile--;
      const match = cursor.match(file, this.withContext);
      if (positions) cursor.addPositions(match);
      if (identifies) cursor.addIdentities(match, groups);
      const symbol = symbols && cursor.symbol();
      if (symbol) match.symbol = symbol;
      return match;
    };
  }
}
