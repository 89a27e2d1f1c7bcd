/** Asks for definitions by the names that a parser gives, and checks each entry of the outline against that parser. */
import type { FoundDefinition } from "../../src/index.ts";
import { Random } from "../random.ts";
import { library } from "../tools/repo-search.ts";
import type { Definition } from "./definition.ts";
import type { Language } from "./languages.ts";

export interface Sample {
  root: string;
  files: string[];
  parsed: (Definition[] | null)[];
}

const NAMES_ASKED = 3000;
const MOST_ROWS = 100_000;
/** No parser reports test cases, and these others add to a type that is defined elsewhere. */
const NOT_ASKED = ["test", "impl", "extension"];

/** `open` for `db::Store.open`, `size` for Ruby's `size=`, and `TEST` for `TEST(Store, Opens)`. */
const bare = (name: string) =>
  name
    .replaceAll(" ", "")
    .replace(/(?<!operator)\([^)]*\)?|(?<=\w)[=?!\]]$|`/g, "")
    .replace(/^.*(\.|::|\\)(?=.)/, "");

const isSame = ([name, line]: Definition, it: FoundDefinition) =>
  bare(name) === bare(it.name) && it.startLine <= line && line <= it.endLine;

export async function measureDefinitions(
  { untagged = [] }: Language,
  { root, files, parsed }: Sample,
  seed: string,
  lists = false,
) {
  const random = new Random(seed);
  const total = parsed.reduce((sum, definitions) => sum + (definitions?.length ?? 0), 0);
  const tally = { asked: 0, found: 0, reported: 0, wrong: 0 };
  for (const [index, file] of files.entries()) {
    const expected = parsed[index];
    if (!expected) continue;
    const place = { root, paths: [file], max: MOST_ROWS };
    const { definitions: outline } = await library().outline(place);

    const reported = outline.filter(({ kind }) => !NOT_ASKED.includes(kind) && !untagged.includes(kind));
    const wrong = reported.filter((it) => !expected.some((definition) => isSame(definition, it)));
    tally.reported += reported.length;
    tally.wrong += wrong.length;
    if (lists && wrong[0])
      console.log(`${file}:${wrong[0].startLine}: the parser has no ${wrong[0].kind} ${wrong[0].name}`);

    let toList = lists;
    for (const definition of expected.filter(() => random.below(total) < NAMES_ASKED)) {
      const entry = outline.find((it) => isSame(definition, it));
      if (entry && NOT_ASKED.includes(entry.kind)) continue;
      // What a macro heads is looked up by the macro's argument.
      const name =
        entry?.name.match(/^.*[A-Z\d]\((?:.*, )?(\w+)\)$/)?.[1] ?? entry?.name.replace(/^.*\)\./, "");
      const answer = name ? await library().definitions({ ...place, name }) : undefined;
      const isFound = Boolean(answer?.definitions.some((it) => isSame(definition, it)));
      tally.asked++;
      tally.found += Number(isFound);
      if (toList && !isFound)
        console.log(`${file}:${definition[1]}: ${definition[0]} is not found${entry ? " by name" : ""}`);
      toList &&= isFound;
    }
  }
  return tally;
}
