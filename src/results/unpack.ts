/**
 * Turns the addon's bulk rows into objects. `PackedAnswer` describes the layout. Garbage collection is most of
 * the cost, so rows share their equal parts, frozen: that makes 20,000 rows about four times as quick.
 */
import type { PackedAnswer } from "../native/contract.ts";
import type { ContextLine, FileCount, Match, Submatch } from "./types.ts";

const NO_LINES: readonly ContextLine[] = Object.freeze([]);

class Cursor {
  readonly #text: string;
  readonly #numbers: Uint32Array;
  readonly #loneSubmatches = new Map<number, readonly Submatch[]>();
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

  submatches(): readonly Submatch[] {
    const count = this.number();
    if (count !== 1)
      return Array.from({ length: count }, () => ({ start: this.number(), end: this.number() }));
    const start = this.number();
    const end = this.number();
    const key = (start << 16) | end;
    let submatches = this.#loneSubmatches.get(key);
    if (!submatches) {
      submatches = Object.freeze([Object.freeze({ start, end })]);
      this.#loneSubmatches.set(key, submatches);
    }
    return submatches;
  }

  lines(first: number, count: number): readonly ContextLine[] {
    if (count === 0) return NO_LINES;
    const lines = new Array<ContextLine>(count);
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
      const before = cursor.lines(line - linesBefore, linesBefore);
      const after = cursor.lines(firstAfter, linesAfter);
      matches.push({ file, line, column, text, submatches, before, after });
    }
  }
  return matches;
}
