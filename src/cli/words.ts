import { parseArgs } from "node:util";
import { usageError } from "../errors.ts";
import { nearest, nearestIfClose } from "../options/nearest.ts";
import { ALL_TABLES, byFlag, HABITS, SETTINGS, TRANSLATED } from "./flags.ts";
import { insteadOf } from "./instead.ts";

/** A flag as it was typed, or a positional argument. */
export interface Word {
  flag?: string;
  value?: string;
  /** Which argument it came from, from 0. */
  index: number;
}

export const KNOWN_FLAGS = byFlag(...ALL_TABLES);

const takesValue = (flag: string) =>
  flag in TRANSLATED || (KNOWN_FLAGS.get(flag)?.[1].kind ?? "switch") !== "switch";

/** Splits arguments into words, and judges none: a flag's value is whatever follows it, even `--help`. */
export function toWords(args: string[]): Word[] {
  // Loading the parser takes most of a millisecond.
  if (!args.some((arg) => arg.startsWith("-"))) return args.map((value, index) => ({ value, index }));
  const options: Record<string, { type: "string" }> = {};
  for (const flag of [...KNOWN_FLAGS.keys(), ...Object.keys(TRANSLATED)]) {
    if (takesValue(flag)) options[flag.replace(/^--?/, "")] = { type: "string" };
  }
  return parseArgs({ args, options, strict: false, tokens: true }).tokens.flatMap((token): Word | [] => {
    if (token.kind === "option-terminator") return [];
    return {
      flag: token.kind === "option" ? token.rawName : undefined,
      value: token.value,
      index: token.index,
    };
  });
}

export function checkWords(words: Word[], args: string[]): void {
  for (const word of words) {
    const { flag, value, index } = word;
    if (flag === undefined) continue;
    const known = KNOWN_FLAGS.has(flag) || flag in SETTINGS || flag in TRANSLATED || HABITS.includes(flag);
    // `-hello` is a pattern typed in the wrong place. Showing help for it would pass for an answer.
    const buriedRequest = (flag === "-h" || flag === "-V") && args[index] !== flag;
    if (!known || buriedRequest) throw unknownFlag(word, words, args[index] as string);
    if (takesValue(flag) && value === undefined) throw usageError(`${flag} needs a value`);
    if (!takesValue(flag) && value !== undefined) throw usageError(`${flag} takes no value`);
  }
}

const MAKES_PATTERN_CERTAIN = ["--pattern", "-e", "--pattern-file", "--files", "--inventory"];

/** The argument may be a pattern that starts with a dash, so it is quoted only when it cannot be one. */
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
  const advice = (!lostDash && insteadOf(flag)) || `the nearest is ${nearest(asLong, longFlags)}`;
  if (cannotBePattern) return usageError(`unknown flag ${flag}; ${advice}. See --help.`);
  return usageError(
    `unknown flag in argument ${index + 1}; ${advice}. To search for text that starts with a dash, put --pattern before it.`,
  );
}
