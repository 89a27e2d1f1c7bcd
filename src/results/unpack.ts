import type { PackedAnswer, Summary } from "../native/contract.ts";
import { Cursor } from "./cursor.ts";
import type { FileCount, Match } from "./types.ts";

/** Paths that are unpacked a batch at a time, so that printing them never holds them all. */
export class PackedFiles {
  readonly length: number;
  readonly #answer: PackedAnswer;

  constructor(answer: PackedAnswer) {
    this.length = answer.numbers.length;
    this.#answer = answer;
  }

  slice(start: 0, end: number): PackedFiles {
    return new PackedFiles({ ...this.#answer, numbers: this.#answer.numbers.subarray(start, end) });
  }

  *batches(size = 1024): Generator<string[]> {
    const cursor = new Cursor(this.#answer);
    for (let left = this.length; left > 0; left -= size) yield cursor.strings(Math.min(left, size));
  }

  toJSON(): string[] {
    return new Cursor(this.#answer).strings(this.length);
  }
}

export function unpackCounts(answer: PackedAnswer): FileCount[] {
  const cursor = new Cursor(answer);
  const counts: FileCount[] = [];
  while (cursor.more) counts.push({ file: cursor.string(), count: cursor.number() });
  return counts;
}

/** Rows that are unpacked as they are asked for, so that printing them never holds them all. */
export class PackedMatches implements Iterable<Match> {
  readonly length: number;
  readonly withContext: boolean;
  readonly #answer: PackedAnswer;
  readonly #symbols: Summary["symbols"];

  constructor(answer: PackedAnswer, withContext: boolean, symbols: Summary["symbols"], length?: number) {
    this.length = length ?? countRows(answer.numbers, withContext);
    this.withContext = withContext;
    this.#answer = answer;
    this.#symbols = symbols;
  }

  *[Symbol.iterator](): Iterator<Match> {
    const cursor = new Cursor(this.#answer);
    for (let row = 0; row < this.length; ) {
      const file = cursor.file();
      for (let left = cursor.number(); left > 0 && row < this.length; left--, row++) {
        const match = cursor.match(file, this.withContext);
        const symbol = this.#symbols?.[row];
        if (symbol) match.symbol = symbol;
        yield match;
      }
    }
  }

  slice(_start: 0, end: number): PackedMatches {
    return new PackedMatches(this.#answer, this.withContext, this.#symbols, Math.min(end, this.length));
  }

  toJSON(): Match[] {
    return [...this];
  }
}

function countRows(numbers: Uint32Array, withContext: boolean): number {
  const number = (at: number) => numbers[at] as number;
  let rows = 0;
  for (let at = 0; at < numbers.length; ) {
    const inFile = number(at + 1);
    rows += inFile;
    at += 2;
    for (let left = inFile; left > 0; left--) {
      at += 4 + 2 * number(at + 3);
      if (withContext) at += 3 + number(at) + number(at + 1);
    }
  }
  return rows;
}
