import { type Case, type Result, type Settings, type Suite, scaled, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { commonIdentifier, draw } from "../corpora/draw.ts";
import { withEdits } from "../corpora/edits.ts";
import { NEEDLE, wideFolder } from "../corpora/shapes.ts";
import { go, linux } from "../corpora/standard.ts";
import { timeCommand } from "../measure/process.ts";
import { geometricMean, race, summarize, timeCall } from "../measure/race.ts";
import { checkAgainstRipgrep } from "../tools/agree.ts";
import type { Query } from "../tools/query.ts";
import { ask, withRepository } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";

const WITHOUT_LITERAL = {
  "a constant's name": String.raw`\b[A-Z]{12,}_[0-9]{2}\b`,
  "a date": String.raw`\d{4}-\d{2}-\d{2}`,
  "a hash": String.raw`\b[0-9a-f]{32}\b`,
  "a long word": String.raw`\w{80,}`,
  "trailing blanks": String.raw`[ \t]+$`,
  "an IP address": String.raw`\b\d{1,3}(\.\d{1,3}){3}\b`,
  "camel case": String.raw`\b[a-z]+([A-Z][a-z]+){5}\b`,
  "a long line": "^.{200,}$",
  "a mail address": String.raw`\w+@\w+\.\w+`,
  "a part number": String.raw`\b[A-Z]{3}\d{5}\b`,
};

function withoutLiteral({ root }: Corpus): Promise<Result> {
  return withRepository(root, "auto", async (repository) => {
    const rounds: Result["times"][] = [];
    for (const pattern of Object.values(WITHOUT_LITERAL)) {
      const query: Query = { pattern, regex: true, mode: "count" };
      const start = performance.now();
      const answer = await ask(repository, query);
      rounds.push({ index: performance.now() - start, rg: checkAgainstRipgrep(root, query, answer) });
    }
    const times = summarize(rounds, geometricMean);
    const ratios = rounds.map((round) => speedup(round, "index", "rg").value);
    const least = Math.min(...ratios);
    const unit = `× rg at worst, ${Object.keys(WITHOUT_LITERAL)[ratios.indexOf(least)]}`;
    return {
      times,
      figures: [speedup(times, "index", "rg", 5), { value: least, unit, target: { atLeast: 1.5 } }],
    };
  });
}

/** `targets` are for the index and the scan. */
function againstUnsorted({ root }: Corpus, runs: number, query: Query, targets: (number | undefined)[]) {
  return withRepository(root, "auto", async (repository): Promise<Result> => {
    checkAgainstRipgrep(root, query, await ask(repository, query));
    const times = await race(runs, {
      scan: () => timeCall(() => ask(root, query)),
      index: () => timeCall(() => ask(repository, query)),
      rg: () => timeCommand(ripgrep(root, query)),
    });
    const ratio = (ours: string, at: number) => ({
      ...speedup(times, ours, "rg", targets[at]),
      unit: `× rg by ${ours}`,
    });
    return { times, figures: ["index", "scan"].map(ratio) };
  });
}

async function manyCaseless(settings: Settings, corpus: Corpus): Promise<Result> {
  const words = draw(corpus, settings.seed, scaled(settings, 1000), (word) => word.length >= 16);
  const pattern = words.flatMap((word) => Array.from({ length: 10 }, (_, n) => (n ? word + n : word)));
  const times = await race(settings.runs, {
    scan: () => timeCall(() => ask(corpus.root, { pattern, mode: "count" })),
    "scan -i": () => timeCall(() => ask(corpus.root, { pattern, mode: "count", ignoreCase: true })),
  });
  const { value } = speedup(times, "scan", "scan -i");
  return { times, figures: [{ value, unit: "× the time without -i", target: { atMost: 3 } }] };
}

function writeInWideFolder(settings: Settings): Promise<Result> {
  const { root } = wideFolder(scaled(settings, 200_000));
  return withRepository(root, "auto", async (repository) => {
    const time = () => timeCall(() => ask(repository, { pattern: NEEDLE }));
    const quiet = await race(settings.runs, { index: time });
    const written = await race(settings.runs, { "after a write": () => withEdits(root, time) });
    const times = { ...quiet, ...written };
    return {
      times,
      figures: [{ ...speedup(times, "index", "after a write"), unit: "× the time with no write" }],
    };
  });
}

/** The queries that an index helps least with. */
export const corners: Suite = (settings): Case[] => {
  const { seed, runs } = settings;
  const [large, small] = [settings.corpus ?? linux, settings.corpus ?? go];
  const rows = () => ({
    pattern: commonIdentifier(small, seed, 150_000),
    context: 2,
    first: scaled(settings, 100_000),
  });
  const count = (): Query => ({ pattern: commonIdentifier(large, seed, 500_000), mode: "count" });
  return [
    {
      name: `ten regexes with no literal on ${large.name}, geometric mean`,
      run: () => withoutLiteral(large),
    },
    { name: `count of a common word on ${large.name}`, run: () => againstUnsorted(large, runs, count(), []) },
    {
      name: `100,000 rows with context on ${small.name}`,
      run: () => againstUnsorted(small, runs, rows(), [1.5, 1]),
    },
    { name: `10,000 literals with -i on ${small.name}`, run: () => manyCaseless(settings, small) },
    { name: "one write among 200,000 files in a folder", run: () => writeInWideFolder(settings) },
  ];
};
