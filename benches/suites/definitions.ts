import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Case, type Settings, type Suite, scaled, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { commonIdentifiers } from "../corpora/draw.ts";
import { go, linux } from "../corpora/standard.ts";
import { timeCommand } from "../measure/process.ts";
import { median, race, summarize, timeCall } from "../measure/race.ts";
import { Random } from "../random.ts";
import { library, withRepository } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";

const SOURCE = /\.(c|h|cc|cpp|cs|go|java|js|kt|php|py|rb|rs|sh|swift|ts)$/;
const OUTLINE_LINES = 3000;

/** The bare names of definitions in files drawn at random. */
async function definedNames({ root, files }: Corpus, seed: string, count: number): Promise<string[]> {
  const [random, sources, names] = [
    new Random(seed),
    files.filter((file) => SOURCE.test(file)),
    [] as string[],
  ];
  while (names.length < count && sources.length > 0) {
    const { definitions } = await library().outline({
      root,
      paths: sources.splice(random.below(sources.length), 1),
    });
    const name = definitions[random.below(definitions.length || 1)]?.name.replace(/^.*\./, "");
    if (name && /^\w+$/.test(name)) names.push(name);
  }
  return names;
}

function nameCases(
  settings: Settings,
  corpus: Corpus,
  what: string,
  draw: () => Promise<string[]> | string[],
): Case[] {
  const { root } = corpus;
  const warm = async () => {
    const names = await draw();
    const rounds = await withRepository(root, "auto", async (repository) => {
      const times = [];
      for (const name of names) {
        const index = await timeCall(() => repository.definitions({ name }));
        times.push({ index, rg: timeCommand(ripgrep(root, { pattern: name, word: true })) });
      }
      const asked = { name: names[0] ?? "" };
      const answers = [await repository.definitions(asked), await library().definitions({ ...asked, root })];
      if (new Set(answers.map((it) => JSON.stringify(it.definitions))).size > 1)
        throw new Error("the scan and the index disagree");
      return times;
    });
    const times = summarize(rounds, median);
    const worst = Math.max(...rounds.map(({ index }) => index));
    const slowest = names[rounds.findIndex(({ index }) => index === worst)];
    return {
      times,
      figures: [
        speedup(times, "index", "rg"),
        { value: times.index ?? Number.NaN, unit: " ms median", target: { atMost: 10 } },
        { value: worst, unit: ` ms at worst, ${slowest}`, target: { atMost: 100 } },
      ],
    };
  };
  const cold = async () => {
    const rounds = [];
    for (const name of (await draw()).slice(0, settings.runs)) {
      const definitions = () => timeCall(() => library().definitions({ root, name }));
      const search = () => timeCall(() => library().search({ root, pattern: name, max: 100_000 }));
      rounds.push(await race(2, { definitions, search }));
    }
    const value = median(rounds.map((round) => speedup(round, "search", "definitions").value));
    return {
      times: summarize(rounds, median),
      figures: [{ value, unit: "× the time of a search", target: { atMost: 1.5 } }],
    };
  };
  return [
    { name: `${what} on ${corpus.name}, with the index`, run: warm },
    { name: `${what} on ${corpus.name}, with no index`, run: cold },
  ];
}

function outlineCase({ runs }: Settings, corpus: Corpus): Case {
  const run = async () => {
    const { root } = corpus;
    const distance = (file: string) =>
      Math.abs(readFileSync(join(root, file), "latin1").split("\n").length - OUTLINE_LINES);
    const nearest = corpus.files
      .filter((file) => SOURCE.test(file))
      .map((file) => ({ file, distance: distance(file) }))
      .sort((a, b) => a.distance - b.distance);
    const times = [];
    for (const { file } of nearest.slice(0, runs)) {
      const { outline = 0 } = await race(3, {
        outline: () => timeCall(() => library().outline({ root, paths: [file] })),
      });
      times.push(outline);
    }
    return {
      times: { outline: median(times) },
      figures: [{ value: Math.max(...times), unit: " ms at worst", target: { atMost: 20 } }],
    };
  };
  return { name: `outline of 3,000 lines on ${corpus.name}`, run };
}

/** `definitions` and `outline`. Their accuracy is in `bench:symbols`, and their use to agents in `bench:sought`. */
export const definitions: Suite = (settings) => {
  const { seed, runs, corpus = linux } = settings;
  return [
    ...nameCases(settings, corpus, "100 defined names", () =>
      definedNames(corpus, seed, scaled(settings, 100)),
    ),
    ...nameCases(settings, corpus, "names with about 20,000 rows", () =>
      commonIdentifiers(corpus, seed, runs),
    ),
    ...(settings.corpus ? [corpus] : [linux, go]).map((each) => outlineCase(settings, each)),
  ];
};
