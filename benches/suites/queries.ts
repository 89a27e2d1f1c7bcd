import { type Case, type Settings, type Suite, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { commonIdentifier } from "../corpora/draw.ts";
import { go, linux } from "../corpora/standard.ts";
import { median, timeCall } from "../measure/race.ts";
import { ask } from "../tools/repo-search.ts";
import { ALL_KINDS, type Kind, queryOf } from "./kinds.ts";
import { scanVersusRipgrep } from "./versus.ts";

function versus({ seed, runs }: Settings, corpus: Corpus, kind: Kind): Case {
  const headline = kind === "--files" && corpus === linux;
  return {
    name: `${kind} on ${corpus.name}`,
    chart: headline ? "files(), no index" : undefined,
    async run() {
      const times = await scanVersusRipgrep(corpus.root, queryOf(kind, corpus, seed), runs);
      return { times, figures: [speedup(times, "scan", "rg", headline ? 2 : 1)] };
    },
  };
}

function symbols({ seed, runs }: Settings, corpus: Corpus): Case {
  return {
    name: `--symbols on 200 rows on ${corpus.name}`,
    async run() {
      const added = [];
      for (let run = 0; run < runs; run++) {
        // From rows spread over many files to rows packed into a few.
        const pattern = commonIdentifier(corpus, `${seed} ${run}`, 400 * 2 ** (run % 7));
        const time = (symbols: boolean) => timeCall(() => ask(corpus.root, { pattern, first: 200, symbols }));
        added.push((await time(true)) - (await time(false)));
      }
      return { times: {}, figures: [{ value: median(added), unit: " ms added", target: { atMost: 150 } }] };
    },
  };
}

/** Each kind of query through the library, with no index. */
export const queries: Suite = (settings) =>
  (settings.corpus ? [settings.corpus] : [go, linux]).flatMap((corpus) => [
    ...ALL_KINDS.map((kind) => versus(settings, corpus, kind)),
    symbols(settings, corpus),
  ]);
