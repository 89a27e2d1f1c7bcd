import { execFileSync } from "node:child_process";
import {
  type Case,
  indexOverScan,
  megabytes,
  type Result,
  type Settings,
  type Suite,
  scaled,
  speedup,
} from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { draw, rareIdentifier } from "../corpora/draw.ts";
import * as shape from "../corpora/shapes.ts";
import { go } from "../corpora/standard.ts";
import { probeIndexMemory } from "../measure/index-memory.ts";
import { timeCommand } from "../measure/process.ts";
import { race, timeCall } from "../measure/race.ts";
import { checkAgainstRipgrep } from "../tools/agree.ts";
import type { Query } from "../tools/query.ts";
import { ask, peakOfScan, withRepository } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";
import { scanVersusRipgrep } from "./versus.ts";

const LINUX_FILES = 78_000;

function allThree({ root }: Corpus, query: Query, runs: number): Promise<Result> {
  return withRepository(root, "auto", async (repository) => {
    checkAgainstRipgrep(root, query, await ask(repository, query));
    const index = () => timeCall(() => ask(repository, query));
    const times = await scanVersusRipgrep(root, query, runs, { index });
    return { times, figures: [speedup(times, "scan", "rg", 1), indexOverScan(times)] };
  });
}

function awkwardTrees(settings: Settings): Case[] {
  const trees: [string, (size: number) => Corpus, number][] = [
    ["200,000 files in one folder", shape.wideFolder, 200_000],
    ["1,000 levels deep", shape.deepFolders, 1000],
    ["5,000 ignore rules", shape.manyRules, 5000],
    ["500 nested .gitignore files", shape.nestedRules, 500],
    ["a 100 MB line", shape.longLine, 100e6],
  ];
  return trees.map(([name, make, size]) => ({
    name,
    run: () => allThree(make(scaled(settings, size)), { pattern: shape.NEEDLE }, settings.runs),
  }));
}

function awkwardQueries(settings: Settings, corpus: Corpus): Case[] {
  const { seed, runs } = settings;
  const queries: Record<string, () => Query> = {
    "one-byte pattern, counted": () => ({ pattern: "e", mode: "count" }),
    "two-byte pattern": () => ({ pattern: "=>" }),
    "1,000 literals": () => ({
      pattern: draw(corpus, seed, scaled(settings, 1000), (word) => word.length >= 16),
    }),
    "10,000 targets": () => ({
      pattern: rareIdentifier(corpus, seed),
      paths: corpus.files.slice(0, scaled(settings, 10_000)),
    }),
  };
  return Object.entries(queries).map(([name, query]) => ({
    name: `${name} on ${corpus.name}`,
    run: () => allThree(corpus, query(), runs),
  }));
}

/** Drops this corpus's file contents from the page cache, and nothing else. Needs no privilege. */
const EVICT = `import os, sys
for path in sys.stdin.buffer.read().split(b"\\0"):
    file = os.open(path, os.O_RDONLY)
    os.posix_fadvise(file, 0, 0, os.POSIX_FADV_DONTNEED)
    os.close(file)`;

function coldCache({ seed, runs }: Settings, corpus: Corpus): Case {
  const cold = (time: () => number | Promise<number>) => () => {
    execFileSync("python3", ["-c", EVICT], { cwd: corpus.root, input: corpus.files.join("\0") });
    return time();
  };
  return {
    name: `cold page cache on ${corpus.name}`,
    async run() {
      const query = { pattern: rareIdentifier(corpus, seed) };
      checkAgainstRipgrep(corpus.root, query, await ask(corpus.root, query));
      const times = await race(Math.ceil(runs / 2), {
        scan: cold(() => timeCall(() => ask(corpus.root, query))),
        rg: cold(() => timeCommand(ripgrep(corpus.root, query))),
      });
      return { times, figures: [speedup(times, "scan", "rg", 1)] };
    },
  };
}

function tenTimes(settings: Settings): Case {
  const measure = async (files: number) => {
    const corpus = shape.manyFiles(scaled(settings, files));
    const result = await allThree(corpus, { pattern: shape.NEEDLE }, Math.ceil(settings.runs / 2));
    const indexMemory = probeIndexMemory(corpus.root, { steps: 0, words: [] }).opened;
    const costs = {
      "scan time": result.times.scan ?? Number.NaN,
      "index time": result.times.index ?? Number.NaN,
      "scan memory": await peakOfScan(corpus.root, shape.NEEDLE),
      "index memory": indexMemory,
    };
    return { ...result, costs: new Map(Object.entries(costs)), indexMemory };
  };
  return {
    name: "780,000 files, against 78,000",
    async run() {
      const small = await measure(LINUX_FILES);
      const { times, figures, costs, indexMemory } = await measure(LINUX_FILES * 10);
      const growth = [...costs].map(([what, cost]) => ({
        value: cost / (small.costs.get(what) ?? Number.NaN),
        unit: `× the ${what}`,
        // Linear, with a tenth allowed for noise.
        target: { atMost: 11 },
      }));
      const peer = {
        value: (times.rg ?? Number.NaN) / (small.times.rg ?? Number.NaN),
        unit: "× ripgrep's time",
      };
      return { times, figures: [...figures, ...growth, peer, megabytes(indexMemory, "of index")] };
    },
  };
}

/** Trees and queries that are far from the usual. */
export const shapes: Suite = (settings) => {
  const corpus = settings.corpus ?? go;
  const onCorpus = [...awkwardQueries(settings, corpus), coldCache(settings, corpus)];
  return settings.corpus ? onCorpus : [...awkwardTrees(settings), ...onCorpus, tenTimes(settings)];
};
