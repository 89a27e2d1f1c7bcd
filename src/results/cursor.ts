import type { Parcel } from "../native/contract.ts";
import type { ContextLine, Definition, Match, Submatch } from "./types.ts";

const NO_LINES: readonly ContextLine[] = Object.freeze([]);
const RECENT_LINES = 256;

/**
 * Reads the addon's bulk rows, whose layout `report/records.rs` gives. Garbage collection is most of the cost,
 * so rows share their equal parts, frozen: that makes 20,000 rows about three times as quick.
 */
export class Cursor {
  readonly #text: string;
  readonly #numbers: Uint32Array;
  readonly #loneSubmatches = new Map<number, readonly Submatch[]>();
  /** The context of neighbouring rows overlaps. These hold the latest lines, and the number of each one's file. */
  readonly #recentLines = new Array<ContextLine>(RECENT_LINES);
  readonly #recentFiles = new Array<number>(RECENT_LINES);
  #files = 0;
  #textAt = 0;
  #numberAt = 0;

  constructor({ text, numbers }: Parcel) {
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
    const size = this.number();
    this.#textAt += size >> 1;
    const bytes = this.#text.slice(start, this.#textAt);
    return size & 1 ? Buffer.from(bytes, "latin1").toString() : bytes;
  }

  /** The path that starts a file's rows. */
  file(): string {
    this.#files++;
    return this.string();
  }

  strings(count: number): string[] {
    const strings = new Array<string>(count);
    for (let at = 0; at < count; at++) strings[at] = this.string();
    return strings;
  }

  match(file: string, withContext: boolean): Match {
    const line = this.number();
    const column = this.number();
    const text = this.string();
    const submatches = this.#submatches();
    const linesBefore = withContext ? this.number() : 0;
    const linesAfter = withContext ? this.number() : 0;
    const firstAfter = withContext ? this.number() : 0;
    const before = this.#lines(line - linesBefore, linesBefore);
    const after = this.#lines(firstAfter, linesAfter);
    return { file, line, column, text, submatches, before, after };
  }

  addPositions(match: Match): void {
    const header = this.number();
    if (header === 0) return;
    match.positions = Array.from({ length: header >> 1 }, () => {
      const [column, utf16Column] = [this.number(), this.number()];
      return { column, endColumn: this.number(), utf16Column, utf16EndColumn: this.number() };
    });
    if (header & 1) match.hasMorePositions = true;
  }

  addIdentities(match: Match, withGroups: boolean): void {
    match.submatches = match.submatches.map((submatch) => {
      const pattern = this.number() - 1;
      const groups = Array.from({ length: this.number() }, () => [this.string(), this.string()]);
      if (pattern < 0) return submatch;
      return withGroups
        ? { ...submatch, pattern, groups: Object.fromEntries(groups) }
        : { ...submatch, pattern };
    });
    if (match.submatches[0]?.pattern !== undefined) match.pattern = match.submatches[0].pattern;
  }

  symbol(): Definition | undefined {
    const startLine = this.number();
    if (startLine === 0) return undefined;
    const endLine = this.number();
    return { kind: this.string(), name: this.string(), startLine, endLine };
  }

  #submatches(): readonly Submatch[] {
    const count = this.number();
    if (count !== 1) {
      const submatches = new Array<Submatch>(count);
      for (let at = 0; at < count; at++) submatches[at] = { start: this.number(), end: this.number() };
      return submatches;
    }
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

  #lines(first: number, count: number): readonly ContextLine[] {
    // V8 learns that what an array literal makes lives long, and then stops moving it at each collection.
    switch (count) {
      case 0:
        return NO_LINES;
      case 1:
        return [this.#line(first)];
      case 2:
        return [this.#line(first), this.#line(first + 1)];
      case 3:
        return [this.#line(first), this.#line(first + 1), this.#line(first + 2)];
    }
    const lines = new Array<ContextLine>(count);
    for (let at = 0; at < count; at++) lines[at] = this.#line(first + at);
    return lines;
  }

  #line(line: number): ContextLine {
    const slot = line % RECENT_LINES;
    const recent = this.#recentLines[slot];
    if (recent?.line !== line || this.#recentFiles[slot] !== this.#files) {
      this.#recentFiles[slot] = this.#files;
      this.#recentLines[slot] = { line, text: this.string() };
      return this.#recentLines[slot];
    }
    this.#textAt += this.number() >> 1;
    return { line, text: recent.text };
  }
}
