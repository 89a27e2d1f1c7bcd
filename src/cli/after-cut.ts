/** The definitions of the name that a search was for, which the rows of a cut answer may not reach. */
import { lookupsOn } from "../definitions/lookups.ts";
import { intentToServe, soughtBy } from "../definitions/unasked.ts";
import type { SearchOptions } from "../options/types.ts";
import { headingOf } from "../output/definitions.ts";
import { escapeLine, escapeName } from "../output/escape.ts";
import { PLAIN } from "../output/style.ts";
import type { Caller } from "../query/caller.ts";
import type { Engine } from "../query/search.ts";
import type { LazyResult } from "../results/search.ts";

/** The first definition is given whole if it takes no more than this, and a few others by their heads. */
const WHOLE_BYTES = 2500;
const MOST_DEFINITIONS = 4;

export async function definitionsAfterCut(
  result: Extract<LazyResult, { matches: unknown }>,
  options: SearchOptions,
  caller: Caller,
  engine: Engine,
): Promise<string> {
  const [pattern, second] = [options.pattern].flat();
  const intent = second === undefined && !options.offset && !options.invert && intentToServe(pattern, result);
  if (!intent) return "";

  const lookups = lookupsOn(engine, caller, { root: options.root, deny: options.deny });
  const { definitions } = await soughtBy(
    { options, intent: { ...intent, headed: [] }, totals: result.summary },
    WHOLE_BYTES,
    lookups,
  );
  const rows = definitions.length > 0 && result.incomplete ? result.matches.toJSON() : [];
  const lines = definitions.slice(0, MOST_DEFINITIONS).flatMap((it, rank) => {
    const { file, text, textLine = 1 } = it;
    const head = `definition: ${headingOf(it, PLAIN)}`;
    if (rank > 0 || text === undefined) return `${head}: ${escapeLine(it.signature)}\n`;
    // As context, so that no reader takes these lines for rows.
    const context = (line: string, at: number) =>
      rows.some((row) => row.file === file && row.line === textLine + at)
        ? []
        : `${escapeName(file)}-${textLine + at}- ${escapeLine(line)}\n`;
    return [`${head}\n`, ...text.split("\n").flatMap(context)];
  });
  const more = definitions.length > MOST_DEFINITIONS ? "definition: and more; see --def\n" : "";
  return lines.join("") + more;
}
