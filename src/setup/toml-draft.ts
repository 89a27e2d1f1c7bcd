import { isDeepStrictEqual } from "node:util";
import { stringify } from "smol-toml";
import { badSettings } from "../settings/read.ts";
import { parseToml } from "../settings/toml.ts";
import { Draft, type KeyPath } from "./draft.ts";
import { lineEndingOf } from "./json-text.ts";

/** Adds and removes whole tables as text, so that comments and layout stay. The parser checks each result. */
export class TomlDraft extends Draft {
  protected parse(): unknown {
    return parseToml(this.file, this.text);
  }

  add(path: string[], value: unknown): void {
    const table = `[${path.join(".")}]\n${stringify(value).trim()}\n`;
    const separator = this.text === "" ? "" : this.text.endsWith("\n") ? "\n" : "\n\n";
    this.rewrite(path, value, this.text + (separator + table).replaceAll("\n", lineEndingOf(this.text)));
    this.record("+", path, value);
  }

  remove(path: KeyPath): void {
    const value = this.get(path) as object;
    const keys = Object.keys(value);
    const header = String.raw`(?<=^|\n)(?:\r?\n)?\[${path.join(String.raw`\.`)}\]\r?\n`;
    const table = new RegExp(String.raw`${header}(?:(?:${keys.join("|")}) *=.*(?:\r?\n|$)){${keys.length}}`);
    this.rewrite(path, undefined, this.text.replace(table, ""));
    this.record("-", path, value);
  }

  private rewrite(path: KeyPath, expected: unknown, text: string): void {
    this.text = text;
    try {
      if (isDeepStrictEqual(this.get(path), expected)) return;
    } catch {
      // Reported below: the file was valid before the change.
    }
    throw badSettings(this.file, `${path[0]} is laid out in a way that has to be edited by hand`);
  }
}
