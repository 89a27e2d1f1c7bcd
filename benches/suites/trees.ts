import type { Case, Suite } from "../bench.ts";
import { gcc, go, rustc } from "../corpora/standard.ts";
import { scan } from "./scan.ts";
import { warm } from "./warm.ts";

const HEADLINES = /^(search\(\)|CLI on|100 identifiers|CLI through)/;

/** The targets are set for the Linux tree, so these cases have none. */
function withoutTargets({ name, run }: Case, tree: string): Case {
  return {
    name: name.endsWith(tree) ? name : `${name} on ${tree}`,
    async run() {
      const { times, figures } = await run();
      return { times, figures: figures.map(({ value, unit }) => ({ value, unit })) };
    },
  };
}

/** The headline cases on trees of other sizes and kinds. */
export const trees: Suite = (settings) =>
  (settings.corpus ? [settings.corpus] : [gcc, rustc, go]).flatMap((corpus) =>
    [scan, warm]
      .flatMap((suite) => suite({ ...settings, corpus }))
      .filter(({ name }) => HEADLINES.test(name))
      .map((found) => withoutTargets(found, corpus.name)),
  );
