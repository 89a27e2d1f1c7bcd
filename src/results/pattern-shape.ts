/** Guesses at what a pattern that found nothing was meant to be. */

/** Syntax that is common in regexes and rare in code: classes, wildcards, counts, anchors, alternatives. */
const REGEX_SYNTAX =
  /\\[bdsw.()[{|+*?]|\.[*+?]|\[\^|\[[^\]]{0,40}\w-\w[^\]]{0,40}\]|[\])][*+]|(?<![([])[\])]\?(?![;.,])|[!_-]\?|\?:\/\/|\{\d+,?\d*\}|\(\?|^\^|[^\s$]\$$|[^\s|]\|[^\s|]/i;

/** Characters that code is full of, and that a regex does not take literally. */
const CODE_PUNCTUATION = /(?<!\\)[()[\]{}+*?|]|\$\w/;

/** Only a regex has a use for `multiline`, so there any backslash or repetition is evidence enough. */
export const looksLikeRegex = (text: string, multiline: boolean) =>
  REGEX_SYNTAX.test(text) || (multiline && /[\\*+?]/.test(text));

export const looksLikeLiteral = (regex: string) => CODE_PUNCTUATION.test(regex) && !REGEX_SYNTAX.test(regex);

/** `a\|b`, `\w\+`, `\(ab\)*` or `a\{2\}`, but not `f\(x\)`, `\|x\| x` or `c\+\+`, nor beside a bare `|` or `+`. */
export const hasGrepOperators = (text: string) =>
  /[^\s|\\](?<!\\\()\\\|(?!\s|\\\||$)|[\w\].)]\\\+(?!\\\+|=)|\\\)(\*|\\\?\w)|[\w\].)]\\\{\d+,?\d*\\\}/.test(
    text,
  ) && !/(?<!\\)[|+]/.test(text);

export const hasDotBetweenWords = (text: string) => /^[\w -]+(\.[\w -]+)+$/.test(text);

export const hasSingleLineWildcard = (regex: string) =>
  /(?<!\\)\.[*+]/.test(regex) && !/\(\?[a-z]*s/i.test(regex);
