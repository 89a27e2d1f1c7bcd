/**
 * A very small part of the shell's grammar, recognised completely: plain words, single-quoted strings,
 * double-quoted strings in which nothing expands, and the exact words `2>&1` and `2>/dev/null`, joined by
 * `|`, `&&`, `||` or `;`. Everything else is unknown. Nothing here guesses.
 */

export interface Segment {
  /** Without their quotes, as the program would get them. */
  words: string[];
  /** Whether its standard input is the output of the segment before it. */
  piped: boolean;
}

// Beyond ASCII, the ranges hold the letters of most scripts and nothing that any locale calls a space.
const PLAIN = String.raw`[\w@%+=:,./\u00c0-\u167f\u1e00-\u1fff\u3040-\ud7ff-]+`;
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t]+)`,
    String.raw`(?<joiner>&&|\|\||[|;])`,
    String.raw`(?<=^|[ \t|&;])(?<silencer>2>(?:&1|/dev/null))(?=$|[ \t|&;])`,
    `(?<plain>${PLAIN})`,
    "'(?<single>[^']*)'",
    String.raw`"(?<double>(?:[^"\\$\x60]+(?=["\\$])|\\[^\n]|\$(?="))*)"`,
  ].join("|"),
  "y",
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: shells drop NUL and use these as markers.
const SHELL_MARKERS = /[\0\x01\x7f]/;
const ASSIGNMENT = /^\w+\+?=/;
const PLAIN_PREFIX = /^(?:time|\w+=[\w./:-]*)$/;
const NOT_A_PROGRAM =
  /^(?:[-%]|(?:if|then|elif|else|fi|case|esac|for|select|while|until|in|do|done|function|coproc)$)/;

/** The segments of a command inside the grammar, or undefined. */
export function parseCommand(command: string): Segment[] | undefined {
  if (SHELL_MARKERS.test(command)) return undefined;
  let end = command.length;
  while (end > 0 && " \t\n".includes(command.charAt(end - 1))) end--;
  const text = command.slice(0, end);

  let segment: Segment = { words: [], piped: false };
  const segments = [segment];
  let inWord = false;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < end; ) {
    const token = TOKEN.exec(text)?.groups;
    if (!token) return undefined;
    const piece = token.plain ?? token.single ?? token.double?.replace(/\\([$`"\\])/g, "$1");
    if (piece !== undefined) segment.words.push(inWord ? segment.words.pop() + piece : piece);
    inWord = piece !== undefined;
    if (token.joiner && !(token.joiner === ";" && TOKEN.lastIndex === end)) {
      segment = { words: [], piped: token.joiner === "|" };
      segments.push(segment);
    }
  }
  return segments.every(runsOneProgram) ? segments : undefined;
}

/** Keywords open other grammars, and a bare assignment can run code: bash evaluates `RANDOM='a[$(x)]'`. */
function runsOneProgram({ words }: Segment): boolean {
  const program = words.find((word) => !PLAIN_PREFIX.test(word));
  return program !== undefined && !ASSIGNMENT.test(program) && !NOT_A_PROGRAM.test(program);
}

/** `text` as one word of a shell command. */
export function shellWord(text: string): string {
  return parseCommand(`x ${text}`)?.[0]?.words[1] === text ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}
