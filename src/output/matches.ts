import type { ContextLine, Match } from "../results/types.ts";
import type { PackedMatches } from "../results/unpack.ts";
import { escapeLine, escapeName } from "./escape.ts";
import { type Palette, PLAIN, type Style } from "./style.ts";

/** Takes output piece by piece. */
export type Sink = (text: string) => void;

/**
 * `file:line: text` for each row, and `file-line- text` for context and for the further lines of a multi-line
 * match. Each row holds its whole context, so overlaps are merged here, and `--` marks a gap between them.
 */
export function renderMatches(matches: Match[] | PackedMatches, style: Style, write: Sink): void {
  const separated = Array.isArray(matches)
    ? matches.some((match) => match.before.length + match.after.length > 0)
    : matches.withContext;
  matchRenderer(separated, style, write)(matches, true);
}

/** As `renderMatches`, for rows that come in batches. `separated` says whether they have context. */
export function matchRenderer(
  separated: boolean,
  { palette, grouped, pathEnd, omitsPaths, omitsLineNumbers }: Style,
  write: Sink,
) {
  const gap = `${palette.faint("--")}\n`;
  let file: string | undefined;
  let rowPrefix = "";
  let contextPrefix = "";
  let shownUpTo = 0;

  const lead = (prefix: string, line: number, mark: string) =>
    omitsLineNumbers ? prefix && `${prefix} ` : `${prefix}${palette.number(`${line}`)}${mark}`;

  const writeContext = (line: number, text: string) => {
    write(`${lead(contextPrefix, line, "- ")}${text}\n`);
    shownUpTo = line;
  };

  const writeUnshown = (lines: readonly ContextLine[], nextRow: number) => {
    for (const { line, text } of lines)
      if (line > shownUpTo && line < nextRow) writeContext(line, escapeLine(text));
  };

  function writeRow(match: Match, next: Match | undefined): void {
    const isFirst = file === undefined;
    const startsFile = match.file !== file;
    const hasGap = startsFile ? !grouped : (match.before[0] ?? match).line > shownUpTo + 1;
    if (separated && hasGap && !isFirst) write(gap);
    if (startsFile) {
      file = match.file;
      const name = palette.path(escapeName(file));
      if (grouped) write(`${isFirst ? "" : "\n"}${name}${pathEnd ?? "\n"}`);
      else if (!omitsPaths) [rowPrefix, contextPrefix] = [name + (pathEnd ?? ":"), name + (pathEnd ?? "-")];
      shownUpTo = 0;
    }

    const nextRow = next?.file === match.file ? next.line : Number.POSITIVE_INFINITY;
    if (separated) writeUnshown(match.before, nextRow);

    const firstEnd = lineEnd(match.text, 0);
    const firstLine = highlight(match, 0, firstEnd, palette);
    write(`${lead(rowPrefix, match.line, ": ")}${firstLine}${symbolOf(match, palette)}\n`);
    shownUpTo = match.line;
    for (let end = firstEnd; end < match.text.length && shownUpTo + 1 < nextRow; ) {
      const start = end + 1;
      end = lineEnd(match.text, start);
      writeContext(shownUpTo + 1, highlight(match, start, end, palette));
    }
    if (!separated) return;
    // The snippet of a long multi-line match stops short of its last line.
    const firstAfter = match.after[0]?.line ?? nextRow;
    if (firstAfter < nextRow && firstAfter > shownUpTo + 1) write(gap);
    writeUnshown(match.after, nextRow);
  }

  let held: Match | undefined;
  return (matches: Iterable<Match>, isLast: boolean): void => {
    for (const next of matches) {
      if (held) writeRow(held, next);
      held = next;
    }
    // The lines below a row stop at the next one, which may be yet to come.
    if (!held || (!isLast && (separated || held.text.includes("\n")))) return;
    writeRow(held, undefined);
    held = undefined;
  };
}

/** `file:line:column:text`, one line for each row. */
export function renderVimgrep(matches: Iterable<Match>, { palette, pathEnd }: Style, write: Sink): void {
  for (const match of matches) {
    const place = `${palette.path(escapeName(match.file))}${pathEnd ?? ":"}${palette.number(`${match.line}`)}`;
    write(
      `${place}:${match.column}:${highlight(match, 0, match.text.length, palette)}${symbolOf(match, palette)}\n`,
    );
  }
}

function symbolOf({ symbol }: Match, palette: Palette): string {
  if (!symbol) return "";
  return `  ${palette.faint(`[${symbol.kind} ${escapeName(symbol.name)} ${symbol.startLine}-${symbol.endLine}]`)}`;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** Part of a row's text, escaped, with its matches painted. */
function highlight({ text, submatches }: Match, from: number, to: number, palette: Palette): string {
  if (palette === PLAIN) return escapeLine(text.slice(from, to));
  let painted = "";
  let done = from;
  for (const submatch of submatches) {
    const start = Math.max(submatch.start, done);
    const end = Math.min(submatch.end, to);
    if (start >= end) continue;
    painted += escapeLine(text.slice(done, start)) + palette.match(escapeLine(text.slice(start, end)));
    done = end;
  }
  return painted + escapeLine(text.slice(done, to));
}
