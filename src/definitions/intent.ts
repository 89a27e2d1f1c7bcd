/** Tells from a search's pattern whether its caller is after a definition, and of what. It may be a literal or a regex. */

const MAX_PATTERN_LENGTH = 1000;

const NAME = String.raw`[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*`;
const QUALIFIED = `^${NAME}(?:(?:\\.|::|#)${NAME})*[?!]?$`;
const KEYWORD =
  "(?:class|const|def|define|enum|fn|fun|func|function|impl|interface|let|macro_rules!|mod|module|namespace|object|protocol|record|struct|trait|type|typealias|typedef|union|val|var|void)";
const MODIFIER =
  "(?:abstract|async|case|data|declare|default|export|final|inline|internal|override|private|protected|pub|public|sealed|static|unsafe)";
const HEADS = [
  // A keyword, perhaps Go's receiver, and then the name.
  `^#? ?(?:${MODIFIER} )*(?:${KEYWORD}(?: |(?=\\()))+(?:\\(.*?\\) ?)?(?:self\\.)?(?<name>${NAME})?`,
  // `limit =` or `Store struct`.
  `^(?<name>${NAME}) ?(?:=(?!=)|(?<= )(?:struct|interface)\\b)`,
  // A typed member, such as `public int size(`.
  `^(?:${MODIFIER} )+(?:[^ (]+ )*?[*&]?(?<name>${NAME}) ?(?:\\(|$)`,
];

export interface Intent {
  /** What its heads name. */
  headed: string[];
  /** Those, and what else may be the name of a definition that is sought. */
  names: string[];
}

/** Undefined unless some alternative heads a definition and names it, or each is a name. */
export function intentOf(pattern: unknown): Intent | undefined {
  if (typeof pattern !== "string" || pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const alternatives = withGroupExpanded(pattern).map(plainly);
  const [heads, qualified] = [HEADS.map((head) => new RegExp(head)), new RegExp(QUALIFIED)];
  const matches = alternatives.map((text) => heads.map((head) => head.exec(text)).find(Boolean));
  const headed = matches.flatMap((match) => match?.groups?.name ?? []);
  const plain = alternatives.filter((text) => qualified.test(text));
  if (
    headed.length === 0 &&
    (plain.length === 0 || plain.length + matches.filter(Boolean).length < alternatives.length)
  )
    return undefined;
  // In `func.*Store.*Open`, the first word is only the receiver.
  const following = matches.flatMap(
    (match) => match?.input.slice(match[0].length).match(`^ (${NAME})`)?.[1] ?? [],
  );
  return {
    headed: [...new Set(headed)],
    names: [...new Set([...headed, ...plain, ...(pattern.includes(".*") ? following : [])])],
  };
}

/** `open`, for `Store.open`. */
export const bareName = (name: string) => name.replace(/^.*[.:#]/, "");

/** `func A` and `func B`, for `func (A|B)` or `func A\|func B`. */
function withGroupExpanded(pattern: string): string[] {
  const [, before = "", inside = pattern, after = ""] =
    /^([^|]*?)\\?\((?:\?:)?([^()]*\|[^()]*?)\\?\)([^|]*)$/.exec(pattern) ?? [];
  return inside.split(/\\?\|/).map((alternative) => before + alternative + after);
}

/** Without anchors and escapes, and with one space for whatever stands between words. */
const plainly = (alternative: string) =>
  alternative
    .replace(/\\[b<>]|^\^|\$$|^\(\?[a-z]+\)/g, "")
    .replace(/(?:\\[st]|\s)[+*?]?|\.[*+]\??/g, " ")
    .replace(/\\(?=\W)/g, "")
    .replace(/ +/g, " ")
    .trim();
