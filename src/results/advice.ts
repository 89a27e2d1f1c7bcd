import type { OptionName, OptionTable } from "../options/table.ts";
import type { Vocabulary } from "../options/vocabulary.ts";

/** `verb` and the caller's spelling of an option, or nothing when the caller has no such option. */
export const suggest = (verb: string, spelling: string | undefined) => spelling && `${verb} ${spelling}`;

/** A fact, then whichever of the remedies the caller can use. */
export function advise(fact: string, ...remedies: (string | undefined)[]): string {
  const usable = remedies.filter(Boolean);
  return usable.length === 0 ? fact : `${fact}; ${usable.join(", or ")}`;
}

/** Suggests raising a bound, unless it is at its ceiling already. */
export function raiser(request: object, table: OptionTable, vocabulary: Vocabulary) {
  return (option: OptionName) =>
    Reflect.get(request, option) === table[option]?.ceiling
      ? undefined
      : suggest("raise", vocabulary(option));
}
