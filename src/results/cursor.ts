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
  /** Matches at one place in their lines are mostly of one pattern. */
  readonly #latestIdentified = new Map<Submatch, readonly Submatch[]>();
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
    const [first] = match.submatches;
    if (!first) return;
    match.submatches =
      match.submatches.length === 1 && !withGroups
        ? this.#loneIdentified(first)
        : match.submatches.map((submatch) => this.#identified(submatch, withGroups));
    const pattern = match.submatches[0]?.pattern;
    if (pattern !== undefined) match.pattern = pattern;
  }

  #identified({ start, end }: Submatch, withGroups: boolean): Submatch {
    const pattern = this.number() - 1;
    const count = this.number();
    if (pattern < 0) return { start, end };
    if (!withGroups) return { start, end, pattern };
    const groups = Object.fromEntries(Array.from({ length: count }, () => [this.string(), this.string()]));
    return { start, end, pattern, groups };
  }

  #loneIdentified(plain: Submatch): readonly Submatch[] {
    const submatch = this.#identified(plain, false);
    const latest = this.#latestIdentified.get(plain);
    if (latest && latest[0]?.pattern === submatch.pattern) return latest;
    const submatches = Object.freeze([Object.freeze(submatch)]);
    this.#latestIdentified.set(plain, submatches);
    return submatches;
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
