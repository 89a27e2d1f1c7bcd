/** Uses as text: a section for each role, in which the first row of each definition names it. */
import type { Use } from "../definitions/types.ts";
import type { Match } from "../results/types.ts";
import { renderMatches, type Sink } from "./matches.ts";
import type { Style } from "./style.ts";

const TITLES = {
  definition: "definitions",
  code: "code",
  import: "imports",
  string: "strings",
  comment: "comments",
};

export function renderUses(uses: Use[], style: Style, write: Sink): void {
  const sections = new Map<string, Use[]>();
  for (const use of uses) {
    const title = `${TITLES[use.role]}${use.inTest ? " in tests" : ""}`;
    if (!sections.get(title)?.push(use)) sections.set(title, [use]);
  }
  for (const [title, rows] of sections) {
    write(`${rows[0] === uses[0] ? "" : "\n"}${style.palette.faint(`== ${title} ==`)}\n`);
    renderMatches(namingEachDefinitionOnce(rows), style, write);
  }
}

/** A definition's line range shows which of the next rows are in it too. */
export function namingEachDefinitionOnce(matches: Match[]): Match[] {
  return matches.map((match, at) => {
    const previous = matches[at - 1];
    const repeats =
      previous?.file === match.file &&
      previous.symbol?.name === match.symbol?.name &&
      previous.symbol?.startLine === match.symbol?.startLine;
    return repeats ? { ...match, symbol: undefined } : match;
  });
}
