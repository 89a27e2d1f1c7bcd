import type { Segment } from "./grammar.ts";

/** Matches a whole argument list, each argument ended by NUL, that is made of these options alone. */
function only(...options: string[]): RegExp {
  return new RegExp(`^(?:(?:${options.join("|")})\0)*$`);
}

const HEAD_OR_TAIL = only(String.raw`-\d+`, String.raw`(?:-[nc]\0?|--lines=|--bytes=)[+-]?\d+`);

/** No operand is listed, so a filter reads standard input; nor is `sort -o` or any flag that names a file. */
const FILTERS = new Map([
  ["head", HEAD_OR_TAIL],
  ["tail", HEAD_OR_TAIL],
  ["wc", only("-[lwcm]+")],
  ["sort", only("-[bfhnrsuV]+", String.raw`-[bfhnrsuV]*k\0?\d[\d.,bfhnrV]*`, String.raw`-t\0?[^\0]`)],
  ["uniq", only("-[cdiu]+")],
  ["cut", only("-s", String.raw`-[bcf]\0?[\d,-]+`, String.raw`-d\0?[^\0]`)],
]);

/**
 * Whether the segments are only repo-search calls and filters of their output. Any file can be called
 * `repo-search`, so a call has to start with one of the trusted `spellings`.
 */
export function onlyReads(segments: Segment[], spellings: string[][]): boolean {
  return segments.every(({ words, piped }) => {
    if (spellings.some((spelling) => spelling.every((word, at) => words[at] === word))) return true;
    const [program = "", ...args] = words;
    return piped && FILTERS.get(program)?.test(args.map((arg) => `${arg}\0`).join(""));
  });
}
