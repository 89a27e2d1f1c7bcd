import { parseArgs } from "node:util";
import { usageError } from "../errors.ts";
import { nearest, nearestIfClose } from "../options/nearest.ts";
import { ALL_TABLES, byFlag, HABITS, SETTINGS, TRANSLATED, TUNING } from "./flags.ts";
import { insteadOf } from "./instead.ts";

/** A flag as it was typed, or a positional argument. */
export interface Word {
  flag?: string;
  value?: string;
  /** Which argument it came from, from 0. */
  index: number;
}

export const KNOWN_FLAGS = byFlag(...ALL_TABLES);

const VALUED_HABITS = [...Object.keys(TRANSLATED), ...TUNING];

const takesValue = (flag: string) =>
  VALUED_HABITS.includes(flag) || (KNOWN_FLAGS.get(flag)?.[1].kind ?? "switch") !== "switch";

/** The long flag that an argument may be, or each short one that it may hold. */
function flagsIn(arg: string): string[] {
  if (arg.startsWith("--")) return arg.split("=", 1);
  return arg.startsWith("-") ? Array.from(arg.slice(1), (letter) => `-${letter}`) : [];
}

/** Splits arguments into words, and judges none: a flag's value is whatever follows it, even `--help`. */
export function toWords(args: string[]): Word[] {
  // Loading the parser takes most of a millisecond.
  if (!args.some((arg) => arg.startsWith("-"))) return args.map((value, index) => ({ value, index }));
  const options: Record<string, { type: "string" }> = {};
  // The parser checks every option that it is given, on every call, so it gets only those that may be here.
  for (const flag of args.flatMap(flagsIn)) {
    if (takesValue(flag)) options[flag.replace(/^--?/, "")] = { type: "string" };
  }
  const words: Word[] = [];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "option-terminator") continue;
    const { value, index } = token;
    const flag = token.kind === "option" ? token.rawName : undefined;
    const last = words.at(-1);
    // grep's `-3` and `-10` are context. `-0` alone is --null.
    if (flag && /^-\d$/.test(flag) && last?.flag === "-C" && last.index === index)
      last.value += flag.slice(1);
    else if (flag && /^-[1-9]$/.test(flag)) words.push({ flag: "-C", value: flag.slice(1), index });
    // As in ripgrep, `-C=3` is `-C 3`.
    else
      words.push({
        flag,
        value: flag && /^-[^-e]=/.test(args[index] ?? "") ? value?.slice(1) : value,
        index,
      });
  }
  return words;
}

const isKnown = (flag: string) =>
  KNOWN_FLAGS.has(flag) || flag in SETTINGS || VALUED_HABITS.includes(flag) || HABITS.includes(flag);

export function checkWords(words: Word[], args: string[]): void {
  for (const word of words) {
    const { flag, value, index } = word;
    if (flag === undefined) continue;
    const argument = args[index] as string;
    // `-count` would pass for five short flags, and `-Vx` for a wish to see the version.
    const isMisread =
      (argument.length > 3 && isKnown(`-${argument}`)) || (flag === "-V" && argument !== flag);
    if (!isKnown(flag) || isMisread) throw unknownFlag(word, words, argument);
    if (takesValue(flag) && value === undefined) throw usageError(`${flag} needs a value`);
    if (!takesValue(flag) && value !== undefined) throw usageError(`${flag} takes no value`);
  }
}

const MAKES_PATTERN_CERTAIN = ["--pattern", "-e", "-f", "--pattern-file", "--files", "--inventory"];

/** The argument may be a pattern that starts with a dash, so a long flag is quoted only when it cannot be one, or is a known one of ripgrep's or grep's. */
function unknownFlag({ flag = "", index }: Word, words: Word[], argument: string) {
  const cannotBePattern = words.some((other) =>
    other.flag === undefined
      ? other.index < index
      : other.index !== index && MAKES_PATTERN_CERTAIN.includes(other.flag),
  );
  const longFlags = [...KNOWN_FLAGS.keys(), ...Object.keys(SETTINGS)].filter((known) =>
    known.startsWith("--"),
  );
  const asLong = `--${argument.replace(/^--?|=.*/gs, "")}`;
  // `-count` is a long flag that lost a dash, but `-rniv` is four short ones.
  const lostDash = !flag.startsWith("--") && argument.length > 4 && nearestIfClose(asLong, longFlags);
  const advice =
    (!lostDash && insteadOf(flag)) ||
    (flag.length === 2 && !lostDash
      ? "it is no short flag here"
      : `the nearest is ${nearest(asLong, longFlags)}`);
  const name = lostDash ? argument : flag;
  if (cannotBePattern) return usageError(`unknown flag ${name}; ${advice}. See --help.`);
  const named = !lostDash && (flag.length === 2 || insteadOf(flag)) ? ` ${flag}` : "";
  return usageError(
    `unknown flag${named} in argument ${index + 1}; ${advice}. To search for text that starts with a dash, put --pattern before it.`,
  );
}
