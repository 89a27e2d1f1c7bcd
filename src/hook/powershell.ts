/**
 * As for the POSIX shells, a very small grammar recognised completely: plain words, quoted strings in which nothing
 * expands, and the exact words `2>&1` and `2>$null`, joined by `|`, `&&`, `||` or `;`.
 */
import type { Segment } from "./grammar.ts";

// PowerShell takes typographic quotes for plain ones.
const QUOTES = "\u2018-\u201e";
const TOKEN = new RegExp(
  [
    String.raw`[ \t]+`,
    String.raw`(?<joiner>&&|\|\||[|;])`,
    String.raw`2>(?:&1|\$null)(?=$|[ \t|;])`,
    String.raw`(?<word>[\w+=:./\\*-]+|'(?:[^'${QUOTES}]|'')*'|"[^"$\x60${QUOTES}]*")(?=$|[ \t|;&])`,
  ].join("|"),
  "y",
);

/** The segments of a command inside the grammar, or undefined. Words keep their quotes. */
export function parsePowerShell(command: string): Segment[] | undefined {
  const text = command.trimEnd();
  const segments: Segment[] = [{ words: [], piped: false }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length; ) {
    const token = TOKEN.exec(text)?.groups;
    if (!token) return undefined;
    if (token.word) segments.at(-1)?.words.push(token.word);
    if (token.joiner) segments.push({ words: [], piped: token.joiner === "|" });
  }
  return segments;
}
