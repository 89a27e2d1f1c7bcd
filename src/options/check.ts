/// <reference lib="es2024.string" />
import { types } from "node:util";
import { usageError } from "../errors.ts";
import { formatAmount, formatNumber } from "../quantities.ts";
import { nearestIfClose } from "./nearest.ts";
import type { Option, OptionName, OptionTable } from "./table.ts";
import { nameIn, type Vocabulary } from "./vocabulary.ts";

/** Checks a caller's options against a table, and returns them under their main names. No value is echoed. */
export function checkOptions<Options extends object>(
  options: Options,
  table: OptionTable,
  vocabulary: Vocabulary,
): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw usageError("the options must be an object");
  }
  const checked: Record<string, unknown> = {};
  for (const key in options) {
    const value = options[key];
    const name = Object.hasOwn(table, key) ? key : resolveAlias(key, table);
    if (value === undefined) continue;
    if (name in checked) throw usageError(`${name} is given twice, under both of its names`);
    const problem = problemWith(value, table[name] as Option);
    if (problem) throw usageError(`${nameIn(vocabulary, name as OptionName)} ${problem}`);
    checked[name] = value;
  }
  return checked as Options;
}

function resolveAlias(key: string, table: OptionTable): string {
  const names = Object.keys(table);
  const name = names.find((candidate) => table[candidate]?.alias === key);
  if (name !== undefined) return name;
  const meant = nearestIfClose(key, names);
  throw usageError(`unknown option ${key}${meant ? `; the nearest is ${meant}` : ""}`);
}

function problemWith(value: unknown, option: Option): string | undefined {
  switch (option.kind) {
    case "switch":
      return typeof value === "boolean" ? undefined : "must be true or false";
    case "count":
    case "size":
      return problemWithNumber(value, option);
    case "text":
    case "path":
      if (!option.choices) return problemWithText(value);
      return option.choices.includes(value as string)
        ? undefined
        : `must be one of ${option.choices.join(", ")}`;
    case "list":
    case "paths":
      return problemWithList(value, option);
    case "patterns":
      return [value].flat().every(isPattern)
        ? undefined
        : "must be well-formed text, bytes, or a list of those";
    case "bytes":
      return isPattern(value) ? undefined : "must be well-formed text, or bytes";
    case "range":
      return toLineRange(value) ? undefined : "must be a range of lines, such as 10-40";
    case "signal":
      // Not `instanceof`, which fails for a signal from another realm, such as a test runner's.
      return typeof (value as AbortSignal | null)?.throwIfAborted === "function"
        ? undefined
        : "must be an AbortSignal";
  }
}

function problemWithNumber(value: unknown, { kind, least = 0, ceiling = Number.MAX_SAFE_INTEGER }: Option) {
  if (typeof value === "number" && value > ceiling)
    return `is above its ceiling of ${formatAmount(kind, ceiling)}`;
  return Number.isInteger(value) && (value as number) >= least
    ? undefined
    : `must be a whole number, at least ${least}`;
}

function problemWithText(value: unknown): string | undefined {
  if (typeof value !== "string") return "must be a string";
  if (value === "") return "must not be empty";
  return value.includes("\0") || !value.isWellFormed() ? "must be well-formed text with no NUL" : undefined;
}

function problemWithList(value: unknown, { kind, ceiling }: Option): string | undefined {
  if (!Array.isArray(value)) return "must be an array of strings";
  if (kind === "paths" && value.length === 0)
    return "must not be an empty list; leave it out to mean the root";
  if (ceiling && value.length > ceiling) return `takes at most ${formatNumber(ceiling)} values`;
  for (const item of value) {
    const problem = problemWithText(item);
    if (problem) return `has a value that ${problem}`;
  }
  return undefined;
}

const isPattern = (value: unknown) =>
  typeof value === "string" ? value.isWellFormed() : types.isUint8Array(value);

const LAST_LINE = 2 ** 32 - 1;

/** Reads `[10, 40]`, `10-40`, `10-` (to the end) or `10` (that line). Undefined for anything else. */
export function toLineRange(value: unknown): [number, number] | undefined {
  const text = Array.isArray(value) && value.length === 2 ? value.join("-") : value;
  const parts = typeof text === "string" ? /^(\d+)(?:[-:,](\d*))?$/.exec(text) : null;
  if (!parts) return undefined;
  const first = Number(parts[1]);
  const last = Math.min(parts[2] === "" ? LAST_LINE : Number(parts[2] ?? first), LAST_LINE);
  return first >= 1 && first <= last ? [first, last] : undefined;
}

/** The number of the first line that the option `lines` asks for. */
export const firstLineOf = (lines: unknown) => toLineRange(lines)?.[0] ?? 1;
