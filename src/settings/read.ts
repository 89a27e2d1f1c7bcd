import { readFileSync, statSync } from "node:fs";
import { messageOf, RepoSearchError, systemCode } from "../errors.ts";

export type JsonObject = Record<string, unknown>;

const MAX_SETTINGS_BYTES = 16 * 1024 * 1024;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function badSettings(file: string, problem: string): RepoSearchError {
  return new RepoSearchError("settings", `cannot use the settings in ${file}: ${problem}`);
}

/** The text of a settings file, which is empty if there is none, or if it `mayBeHidden` and is. */
export function readSettingsText(file: string, mayBeHidden = false): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // Sandboxes put /dev/null in the place of a settings file that does not exist.
    if (!stats || stats.isCharacterDevice()) return "";
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MAX_SETTINGS_BYTES) throw new Error("it is larger than 16 MiB");
    const text = readFileSync(file, "utf8");
    // The BOM of UTF-16, which Windows PowerShell writes. Reading bytes first would cost every start 0.3 ms.
    return text.startsWith("\ufffd\ufffd") ? readFileSync(file, "utf16le") : text;
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOTDIR" || (mayBeHidden && (code === "EACCES" || code === "EPERM"))) return "";
    throw badSettings(file, messageOf(error));
  }
}

export function parseSettings(file: string, text: string): JsonObject {
  let settings: unknown;
  try {
    // To `trim`, a BOM is white space.
    settings = JSON.parse(text.trim() || "{}");
  } catch (error) {
    // Only the position is passed on: the parser's message can quote the file, which may hold secrets.
    const where = / at position \d+/.exec(messageOf(error))?.[0] ?? "";
    throw badSettings(file, `it is not valid JSON${where}`);
  }
  if (!isObject(settings)) throw badSettings(file, "it is not a JSON object");
  return settings;
}

export function valueAt(settings: unknown, key: readonly (string | number)[]): unknown {
  const step = (value: unknown, part: string | number) =>
    typeof value === "object" && value !== null ? Reflect.get(value, part) : undefined;
  return key.reduce(step, settings);
}

/** A list that restricts the agent. One that cannot be read is an error, since it must not count as empty. */
export function textsAt(file: string, settings: JsonObject, key: string[]): string[] {
  const list =
    key.reduce<unknown>((value = {}, part) => (isObject(value) ? value[part] : false), settings) ?? [];
  if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  throw badSettings(file, `${key.join(".")} is not a list of strings`);
}
