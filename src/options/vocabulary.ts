import { INVENTORY_OPTIONS, type OptionName, type OptionTable, SEARCH_OPTIONS } from "./table.ts";

/**
 * How a caller writes an option, alone or set to a value, so that messages give advice that it can follow.
 * Undefined when its interface has no such option: the advice is then left out.
 */
export type Vocabulary = (option: OptionName, value?: string | number | boolean) => string | undefined;

export const flagVocabulary: Vocabulary = (option, value) => {
  if (option === "regex" && value === false) return "-F";
  const flag = ((SEARCH_OPTIONS as OptionTable)[option] ?? (INVENTORY_OPTIONS as OptionTable)[option])
    ?.flags[0];
  if (flag === undefined || value === undefined || value === true) return flag;
  return value === false ? `no ${flag}` : `${flag} ${value}`;
};

/** For an interface made of named fields. `fieldFor` gives the field that stands for an option. */
export function fieldVocabulary(fieldFor: (option: OptionName) => string | undefined): Vocabulary {
  return (option, value) => {
    const field = fieldFor(option);
    if (field === undefined || value === undefined) return field;
    return `${field}: ${JSON.stringify(option === "paths" ? [value] : value)}`;
  };
}

export const libraryVocabulary = fieldVocabulary((option) => option);

/** The name for an error message, which needs one even where the caller's interface has none. */
export const nameIn = (vocabulary: Vocabulary, option: OptionName) => vocabulary(option) ?? option;
