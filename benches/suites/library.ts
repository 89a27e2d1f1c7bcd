import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { installWasiAlone } from "../../scripts/release/wasi-alone.ts";
import { type Case, megabytes, type Settings, type Suite, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { rareIdentifier } from "../corpora/draw.ts";
import { linux } from "../corpora/standard.ts";
import { nodeCommand, peakMemory, SCRATCH } from "../measure/process.ts";
import { race, timeCall } from "../measure/race.ts";
import { built, library as native } from "../tools/repo-search.ts";

function wasi({ seed, runs }: Settings, corpus: Corpus): Case {
  return {
    name: `the WASI build on ${corpus.name}`,
    async run() {
      const fallback: ReturnType<typeof native> = createRequire(import.meta.url)(
        join(installWasiAlone(join(SCRATCH, "wasi")), "index.cjs"),
      );
      const options = { root: corpus.root, pattern: rareIdentifier(corpus, seed) };
      const [ours, theirs] = [await fallback.search(options), await native().search(options)];
      if (ours.stats.engine !== "wasi-scan" || !isDeepStrictEqual(ours.matches, theirs.matches)) {
        throw new Error("the WASI build did not give the native rows");
      }
      const times = await race(runs, {
        WASI: () => timeCall(() => fallback.search(options)),
        scan: () => timeCall(() => native().search(options)),
      });
      return {
        times,
        figures: [{ ...speedup(times, "scan", "WASI"), unit: "× the native time", target: { atMost: 5 } }],
      };
    },
  };
}

function streaming({ runs }: Settings, corpus: Corpus): Case {
  return {
    name: `stream() of every "return" on ${corpus.name}`,
    async run() {
      const options = { root: corpus.root, pattern: "return" };
      const take = async (most: number) => {
        let rows = 0;
        for await (const _ of native().stream(options)) if (++rows === most) break;
      };
      const times = await race(runs, {
        "first row": () => timeCall(() => take(1)),
        "every row": () => timeCall(() => take(Number.POSITIVE_INFINITY)),
      });
      const rows = `require(${JSON.stringify(built("index.cjs"))}).stream(${JSON.stringify(options)})`;
      const idle = await peakMemory(nodeCommand("setTimeout(() => {}, 50)", corpus.root));
      const peak = await peakMemory(
        nodeCommand(`(async () => { for await (const _ of ${rows}); })()`, corpus.root),
      );
      return { times, figures: [megabytes(peak - idle, "over an idle Node")] };
    },
  };
}

/** The WASI case needs that build: see docs/platforms.md. */
export const library: Suite = (settings) =>
  [streaming, wasi].map((make) => make(settings, settings.corpus ?? linux));
