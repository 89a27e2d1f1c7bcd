import { isDeepStrictEqual } from "node:util";
import { readSettingsText, valueAt } from "../settings/read.ts";

export type KeyPath = (string | number)[];

/** For a file that is only looked at. */
export const readDraft = <Kind>(file: string, open: (file: string, text: string) => Kind) =>
  open(file, readSettingsText(file));

/** A config file being changed in memory. Nothing reaches the disk until every draft has been made. */
export abstract class Draft {
  /** One line for each change, for the preview. */
  readonly changes: string[] = [];
  /** What was left alone, and why. */
  readonly notes: string[] = [];

  constructor(
    readonly file: string,
    public text: string,
  ) {}

  protected abstract parse(): unknown;
  /** Sets a key that is not there yet. */
  abstract add(path: string[], value: unknown): void;
  /** Also removes the objects and lists that this leaves empty. */
  abstract remove(path: KeyPath): void;

  /** Adds a key, or changes its value if that differs. */
  set(path: string[], value: unknown): void {
    const existing = this.get(path);
    if (existing === undefined) this.add(path, value);
    else if (!isDeepStrictEqual(existing, value)) this.replace(path, value);
  }

  protected replace(path: string[], value: unknown): void {
    this.remove(path);
    this.add(path, value);
  }

  get(path: KeyPath): unknown {
    return valueAt(this.parse(), path);
  }

  protected record(sign: "+" | "-", path: KeyPath, value: unknown): void {
    const keys = path.filter((key) => typeof key === "string");
    this.changes.push(`${sign} ${keys.join(".")}: ${JSON.stringify(value)}`);
  }
}
