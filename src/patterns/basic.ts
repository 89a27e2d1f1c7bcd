/** grep's basic regular expressions, with GNU's extensions, in the engine's syntax. */

const TOKEN = /\\\{\d*,?\d*\\\}|\\.|\[\^?\]?(?:\[:[a-z]+:\]|[^\]]){0,2000}\]|./gsu;
/** `\d` and `\t` are not GNU's, but nobody who types them means the bare letter. */
const SAME_ESCAPE = /^\\[wWsSdDbB<>tnr1-9]$/;

const OPERATORS: Record<string, string> = { "\\(": "(", "\\)": ")", "\\|": "|", "\\`": "^", "\\'": "$" };

export const escapeRegex = (text: string) => text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");

export function fromBasic(pattern: string): string {
  const tokens = pattern.match(TOKEN) ?? [];
  let startsBranch = true;
  let hasOperand = false;
  const translated = tokens.map((token, at) => {
    const endsBranch = ["\\)", "\\|", undefined].includes(tokens[at + 1]);
    const isAnchor = token === "^" ? startsBranch : token === "$" && endsBranch;
    const repetition = hasOperand ? toRepetition(token) : undefined;
    startsBranch = token === "\\(" || token === "\\|";
    hasOperand = !startsBranch && !isAnchor;
    return isAnchor ? token : (repetition ?? OPERATORS[token] ?? toOperand(token));
  });
  return translated.join("");
}

function toRepetition(token: string): string | undefined {
  return /^(\*|\\[+?]|\\\{.+)$/.test(token) ? token.replaceAll("\\", "").replace("{,", "{0,") : undefined;
}

function toOperand(token: string): string {
  // A lone [ or \ stays, for the engine to refuse as grep does.
  if (SAME_ESCAPE.test(token) || [".", "[", "\\"].includes(token)) return token;
  if (!token.startsWith("[")) return escapeRegex(token.replace(/\\(.)/gs, "$1"));
  // Between grep's brackets a backslash is itself, and there are no nested classes or set operators.
  const members = token.slice(1, -1).replace(/\[:[a-z]+:\]|[\\[\]&~]/g, (it) => (it[1] ? it : `\\${it}`));
  return `[${members}]`;
}
