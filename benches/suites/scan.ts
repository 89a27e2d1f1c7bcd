import { type Case, megabytes, overBareNode, type Settings, type Suite, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { rareIdentifier, rareIdentifiers } from "../corpora/draw.ts";
import { bigFile, go, linux, tiny } from "../corpora/standard.ts";
import { nodeCommand, peakMemory, timeCommand } from "../measure/process.ts";
import { median, race, summarize } from "../measure/race.ts";
import { checkCli } from "../tools/agree.ts";
import { cli, peakOfScan } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";
import { scanVersusRipgrep } from "./versus.ts";

function library({ seed, runs }: Settings, corpus: Corpus): Case {
  return {
    name: `search() on ${corpus.name}`,
    chart: corpus === linux ? "search(), no index" : undefined,
    async run() {
      const rounds = [];
      for (const pattern of rareIdentifiers(corpus, seed, runs)) {
        const sorted = () => timeCommand(ripgrep(corpus.root, { pattern }, "--sort=path"));
        rounds.push(await scanVersusRipgrep(corpus.root, { pattern }, 1, { "rg --sort": sorted }));
      }
      const times = summarize(rounds, median);
      return {
        times,
        figures: [speedup(times, "scan", "rg", 1.35), speedup(times, "scan", "rg --sort", 2.5)],
      };
    },
  };
}

function raceCli({ seed }: Settings, corpus: Corpus, runs: number) {
  const query = { pattern: rareIdentifier(corpus, seed) };
  checkCli(corpus.root, query, "scan");
  return race(runs, {
    CLI: () => timeCommand(cli(corpus.root, query, "scan")),
    rg: () => timeCommand(ripgrep(corpus.root, query)),
    "node -e 0": () => timeCommand(nodeCommand("0", corpus.root)),
  });
}

function commandLine(settings: Settings, corpus: Corpus): Case {
  return {
    name: `CLI on ${corpus.name}`,
    chart: "CLI, no index",
    async run() {
      const times = await raceCli(settings, corpus, settings.runs);
      return { times, figures: [speedup(times, "CLI", "rg", 1.2)] };
    },
  };
}

function startUp(settings: Settings): Case {
  return {
    name: "CLI start-up on tiny",
    async run() {
      const times = await raceCli(settings, tiny, settings.runs * 6);
      return { times, figures: [overBareNode(times, "CLI", 12)] };
    },
  };
}

function oneFile({ seed, runs }: Settings): Case {
  return {
    name: "search() on one 400 MB file",
    async run() {
      const times = await scanVersusRipgrep(
        bigFile.root,
        { pattern: rareIdentifier(bigFile, seed) },
        runs * 2,
      );
      return { times, figures: [speedup(times, "scan", "rg", 1.5)] };
    },
  };
}

function memory({ seed }: Settings, corpus: Corpus): Case {
  return {
    name: `peak memory on ${corpus.name}`,
    async run() {
      const query = { pattern: rareIdentifier(corpus, seed) };
      const figures = [
        megabytes(await peakOfScan(corpus.root, query.pattern), "over an idle Node", { atMost: 40 }),
        megabytes(await peakMemory(ripgrep(corpus.root, query)), "for rg"),
      ];
      return { times: {}, figures };
    },
  };
}

/** A rare literal with no index. */
export const scan: Suite = (settings) => {
  const { corpus } = settings;
  if (corpus) return [library, commandLine, memory].map((make) => make(settings, corpus));
  return [
    library(settings, linux),
    library(settings, go),
    commandLine(settings, linux),
    startUp(settings),
    oneFile(settings),
    memory(settings, linux),
  ];
};
