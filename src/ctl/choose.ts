import { usageError } from "../errors.ts";
import { nearest } from "../options/nearest.ts";

/** `word` if it is one of `choices`, else a usage error that lists them. */
export function choose<Choice extends string>(
  what: string,
  word: string | undefined,
  choices: readonly Choice[],
) {
  if (choices.includes(word as Choice)) return word as Choice;
  const problem =
    word === undefined ? `a ${what} is needed` : `unknown ${what} ${word} (${nearest(word, choices)}?)`;
  throw usageError(`${problem}; choose one of ${choices.join(", ")}`);
}
