import { statSync } from "node:fs";
import { join } from "node:path";
import { type Case, type Figure, megabytes, type Settings, scaled, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { draw, rareIdentifier } from "../corpora/draw.ts";
import { withEdits } from "../corpora/edits.ts";
import { probeIndexMemory } from "../measure/index-memory.ts";
import { timeCommand } from "../measure/process.ts";
import { race } from "../measure/race.ts";
import { askFff, withFff } from "../tools/fff.ts";
import { ask, keysOf, withRepository } from "../tools/repo-search.ts";
import { ripgrep, ripgrepAnswer } from "../tools/ripgrep.ts";

function timeUntilReady({ seed, runs }: Settings, corpus: Corpus): Case {
  const timeOpening = (open: (use: () => Promise<number>) => Promise<number>) => () => {
    const start = performance.now();
    return open(async () => performance.now() - start);
  };
  return {
    name: "time until ready",
    async run() {
      const query = { pattern: rareIdentifier(corpus, seed) };
      const times = await race(Math.ceil(runs / 2), {
        index: timeOpening((use) => withRepository(corpus.root, "auto", use)),
        rg: () => timeCommand(ripgrep(corpus.root, query)),
        fff: timeOpening((use) => withFff(corpus.root, use)),
      });
      const scans = 1 / speedup(times, "index", "rg").value;
      return { times, figures: [{ value: scans, unit: " rg scans", target: { atMost: 4 } }] };
    },
  };
}

function staleAnswers(settings: Settings, corpus: Corpus): Case {
  const writes = scaled(settings, 100);
  return {
    name: "stale answers straight after a write",
    run: () =>
      withEdits(corpus.root, async (edit) => {
        const { root } = corpus;
        const count = async (
          tool: string,
          rows: (pattern: string) => number | Promise<number>,
        ): Promise<Figure> => {
          let stale = 0;
          for (let write = 0; write < writes; write++) if ((await rows(edit())) !== 1) stale++;
          const target = tool.startsWith("index") ? { atMost: 0 } : undefined;
          return { value: stale, unit: ` of ${writes} for ${tool}`, target };
        };
        const ours = (tool: string, freshness: "auto" | "sweep") =>
          withRepository(root, freshness, (repository) =>
            count(tool, async (pattern) => keysOf(await ask(repository, { pattern })).length),
          );
        const figures = [
          await ours("index", "auto"),
          await ours("index with the sweep", "sweep"),
          await withFff(root, (finder) => count("fff", (pattern) => askFff(finder, { pattern }))),
          await count("rg", (pattern) => ripgrepAnswer(root, { pattern, maxDepth: 1 }).keys.length),
        ];
        return { times: {}, figures };
      }),
  };
}

function memory(settings: Settings, corpus: Corpus): Case {
  return {
    name: "memory over 10,000 queries and edits",
    async run() {
      const source = corpus.files.reduce((sum, file) => sum + statSync(join(corpus.root, file)).size, 0);
      const { opened, early, late } = probeIndexMemory(corpus.root, {
        steps: scaled(settings, 10_000),
        words: draw(corpus, settings.seed, scaled(settings, 200), (word) => word.length >= 12),
      });
      const figures = [
        { value: (opened / source) * 100, unit: "% of the source", target: { atMost: 12 } },
        megabytes(opened, "when ready"),
        { value: (late / early - 1) * 100, unit: "% growth after the first fifth", target: { atMost: 5 } },
      ];
      return { times: {}, figures };
    },
  };
}

/** What keeping an index costs, and how fresh it stays. */
export function upkeepCases(settings: Settings, corpus: Corpus): Case[] {
  return [timeUntilReady, staleAnswers, memory].map((make) => make(settings, corpus));
}
