import type { Case, Suite } from "../bench.ts";
import { gcc, go, rustc } from "../corpora/standard.ts";
import { scan } from "./scan.ts";
import { warm } from "./warm.ts";

const HEADLINES = /^(search\(\)|CLI on|100 identifiers)/;

/** Only the identifiers have targets for each tree. */
function onTree({ name, run }: Case, tree: string): Case {
  return {
    name: name.endsWith(tree) ? name : `${name} on ${tree}`,
    async run() {
      const { times, figures } = await run();
      const bare = figures.map(({ value, unit }) => ({ value, unit }));
      return { times, figures: name.startsWith("100 identifiers") ? figures : bare };
    },
  };
}

/** The headline cases on trees of other sizes and kinds. */
export const trees: Suite = (settings) =>
  (settings.corpus ? [settings.corpus] : [gcc, rustc, go]).flatMap((corpus) =>
    [scan, warm]
      .flatMap((suite) => suite({ ...settings, corpus }))
      .filter(({ name }) => HEADLINES.test(name))
      .map((found) => onTree(found, corpus.name)),
  );
