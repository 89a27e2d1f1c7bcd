/** Turns the addon's bulk rows into objects. `PackedAnswer` describes the layout. */
import type { PackedAnswer } from "../native/contract.ts";
import type { ContextLine, FileCount, Match } from "./types.ts";

class Cursor {
  readonly #text: string;
  readonly #numbers: Uint32Array;
  #textAt = 0;
  #numberAt = 0;

  constructor({ text, numbers }: PackedAnswer) {
    this.#text = text;
    this.#numbers = numbers;
  }

  get more(): boolean {
    return this.#numberAt < this.#numbers.length;
  }

  number(): number {
    return this.#numbers[this.#numberAt++] as number;
  }

  string(): string {
    const start = this.#textAt;
    this.#textAt += this.number();
    return this.#text.slice(start, this.#textAt);
  }

  /** Exactly sized: an array grown by `push` reserves room for 17 items, which triples a row's weight. */
  submatches(): Match["submatches"] {
    const submatches = new Array(this.number());
    for (let at = 0; at < submatches.length; at++)
      submatches[at] = { start: this.number(), end: this.number() };
    return submatches;
  }

  lines(first: number, count: number): ContextLine[] {
    const lines = new Array(count);
    for (let at = 0; at < count; at++) lines[at] = { line: first + at, text: this.string() };
    return lines;
  }
}

export function unpackFiles(answer: PackedAnswer): string[] {
  const cursor = new Cursor(answer);
  const files = new Array<string>(answer.numbers.length);
  for (let at = 0; at < files.length; at++) files[at] = cursor.string();
  return files;
}

export function unpackCounts(answer: PackedAnswer): FileCount[] {
  const cursor = new Cursor(answer);
  const counts: FileCount[] = [];
  while (cursor.more) counts.push({ file: cursor.string(), count: cursor.number() });
  return counts;
}

export function unpackMatches(answer: PackedAnswer, withContext: boolean): Match[] {
  const cursor = new Cursor(answer);
  const matches: Match[] = [];
  while (cursor.more) {
    const file = cursor.string();
    for (let rows = cursor.number(); rows > 0; rows--) {
      const line = cursor.number();
      const column = cursor.number();
      const text = cursor.string();
      const submatches = cursor.submatches();
      const linesBefore = withContext ? cursor.number() : 0;
      const linesAfter = withContext ? cursor.number() : 0;
      const firstAfter = withContext ? cursor.number() : 0;
      const before = withContext ? cursor.lines(line - linesBefore, linesBefore) : [];
      const after = withContext ? cursor.lines(firstAfter, linesAfter) : [];
      matches.push({ file, line, column, text, submatches, before, after });
    }
  }
  return matches;
}
