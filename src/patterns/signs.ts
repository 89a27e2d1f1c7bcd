/** What the look of a pattern says about how it was meant. Each sign is common on one side and rare on the other. */

export interface Signs {
  /** Regex syntax that code seldom holds. */
  regex: boolean;
  /** Operators as grep's basic syntax spells them: `a\|b`, `\w\+`, `\(ab\)*`, `a\{2\}`. */
  grepOperators: boolean;
  /** Escapes that are plain characters to ripgrep, and operators to grep: `f\(x\)`. */
  escapedOperators: boolean;
  /** `a|b`. */
  alternatives: boolean;
  /** Code that ripgrep's syntax would misread, but that the author of a regex might write too: `f(.*)`. */
  maybeCode: boolean;
  /** Code that ripgrep's syntax would misread, and grep's would not: `f()`, `a || b`, `i++`. */
  code: boolean;
  /** `a || b`, which as a regex matches every line. */
  logicalOr: boolean;
  /** Code that both would misread: `items[0]`, `char *p`. */
  codeToGrepToo: boolean;
}

const ESCAPE = /\\./gs;
const CLASS = /\[\^?\]?(?:\[:[a-z]+:\]|[^\]]){0,200}\]/g;
/** Stands for an escape or a class, once those have been judged. */
const ATOM = "\0";

const REGEX_ESCAPE = /^\\([^a-zA-Z0-9]|[bBdDsSwWpPAztx])$/;
const REGEX_OPERATOR =
  /\.[*+]|\.\?|(^|[|(])\^|[^\s$]\$($|[|)])|^\s+\$$|\(\?[a-zA-Z:=!<-]|[\0.]\{\d+,?\d*\}|\{\d+,\d*\}|\w\w\w\?([a-z]|:\/\/)|\(\w+\)[?+*]\w/;
const GREP_OPERATOR = /[^\\]\\\|.|[\w\].)]\\\+(?!\\\+|=)|\\\)(\*|\\\?\w)|[\w\].)]\\\{\d*,?\d*\\\}/s;
/** `a \|\| b`, `a \| b` and `\|x\|` are code with its bars escaped. */
const ESCAPED_BARS = /^\\\||\\\|\\\||\s\\\|\s|\\\(\\\||\\\|$/;
/** An empty alternative matches every line, and one that is set off by spaces, or a lone digit, nearly so. */
const BARS_OF_CODE = /^\||\|\||\|$|\(\|\w+\||\s\|=?\s|\s[^|\s]{0,80}\|\d($|[^\w\s])/;
/** A group that neither holds alternatives nor is repeated does nothing. */
const IDLE_GROUP = /\((?!\?)([^()|]*)\)(?![*+?{])/g;
const OPERATOR_OF_CODE = /\+\+|\s[+?]=?\s|\?[.?:;,)](?!\/\/)|\?$|\{[01]\}|(^|\W)\w\?/;
const STAR_OF_CODE = /\*\*|\s\*=?\s|[\s(]\*[\w(]|(^|\W)\w\*|\w\*[\s,)>]/;

export function signsOf(pattern: string): Signs {
  let [regex, hasSubscript] = [false, false];
  const operators = pattern
    .replace(ESCAPE, (escaped) => {
      regex ||= REGEX_ESCAPE.test(escaped);
      return ATOM;
    })
    .replace(CLASS, (brackets: string, at: number, whole: string) => {
      const kind = kindOfBrackets(brackets.slice(1, -1), whole[at + brackets.length] ?? "");
      regex ||= kind === "class";
      hasSubscript ||= kind === "subscript";
      return ATOM;
    });
  const barsAreCode = BARS_OF_CODE.test(operators);
  const alternatives = operators.includes("|") && !barsAreCode;
  regex ||= alternatives || REGEX_OPERATOR.test(operators);
  const groups = [...operators.matchAll(IDLE_GROUP)];
  const holdsRegex = ([, inside = ""]: string[]) => /[\0.][*+]/.test(inside);
  const hasOperator = OPERATOR_OF_CODE.test(operators);
  return {
    regex,
    grepOperators: !alternatives && GREP_OPERATOR.test(pattern) && !ESCAPED_BARS.test(pattern),
    escapedOperators: /\\[(){}|+?]/.test(pattern),
    alternatives,
    logicalOr: /\s\|\|=?\s/.test(operators),
    maybeCode: hasOperator || groups.some((group) => /\w/.test(operators[group.index - 1] ?? "")),
    code: barsAreCode || !groups.every(holdsRegex) || (hasOperator && !regex),
    codeToGrepToo: !regex && (hasSubscript || STAR_OF_CODE.test(operators)),
  };
}

function kindOfBrackets(members: string, next: string): "class" | "subscript" | "either" {
  const isCasePair = /^(\w)\1$/i.test(members) && members[0] !== members[1];
  if (isCasePair || /^\^|^\[:|a-[fz]|A-[FZ]|\d-\d/.test(members)) return "class";
  if (/^[a-z]{2}$/.test(members) && /[a-z]/.test(next)) return "class";
  // People list the members of a class in order, and spell no word or number with them.
  const ascends =
    /^\w\w+$/.test(members) && [...members].every((member, at) => member > (members[at - 1] ?? ""));
  return ascends || /^[^\w\s]+$|^[ _-]{2,}$/.test(members) || /^\w\w+[+*{]$/.test(members + next)
    ? "either"
    : "subscript";
}
