import { type Case, type Result, type Settings, type Suite, scaled, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { commonIdentifiers, identifiers, rareIdentifiers } from "../corpora/draw.ts";
import { withEdits } from "../corpora/edits.ts";
import { linux } from "../corpora/standard.ts";
import { timeCommand } from "../measure/process.ts";
import { geometricMean, median, race, summarize } from "../measure/race.ts";
import { checkAgainstRipgrep, checkCli } from "../tools/agree.ts";
import { timeFff, withFff } from "../tools/fff.ts";
import type { Query } from "../tools/query.ts";
import { ask, cli, type Repository, withRepository } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";
import { withHost } from "../tools/servers.ts";
import { upkeepCases } from "./upkeep.ts";

const TIMES_RIPGREP: Partial<Record<string, number>> = { linux: 220, gcc: 160, rustc: 70, go: 35 };

/** Times the index and ripgrep on one asking each, and checks the answers of those very runs. */
async function askOnce(repository: Repository, root: string, query: Query): Promise<Result["times"]> {
  const start = performance.now();
  const answer = await ask(repository, query);
  const index = performance.now() - start;
  if (answer.stats.engine !== "index") throw new Error("the repository scanned instead of using its index");
  const rg = checkAgainstRipgrep(root, query, answer);
  return { index, rg: query.first ? timeCommand(ripgrep(root, query)) : rg };
}

/** Asks each query once of the index and ripgrep, then of fff, so that the two indexes never share the process. */
async function askAll({ root }: Corpus, queries: Query[]): Promise<Result["times"][]> {
  const rounds: Result["times"][] = [];
  await withRepository(root, "auto", async (repository) => {
    for (const query of queries) rounds.push(await askOnce(repository, root, query));
  });
  await withFff(root, async (finder) => {
    for (const [at, query] of queries.entries())
      rounds[at] = { ...rounds[at], fff: await timeFff(finder, query) };
  });
  return rounds;
}

function queryCases(settings: Settings, corpus: Corpus): Case[] {
  const { seed, runs } = settings;
  const rare = () => rareIdentifiers(corpus, seed, runs);
  const common = () => commonIdentifiers(corpus, seed, runs);
  return [
    {
      name: "100 identifiers, geometric mean",
      chart: "index: an identifier",
      async run() {
        const words = identifiers(corpus, seed, scaled(settings, 100));
        const rounds = await askAll(
          corpus,
          words.map((pattern) => ({ pattern })),
        );
        const times = summarize(rounds, geometricMean);
        const ratios = rounds.map((round) => speedup(round, "index", "rg").value);
        const least = Math.min(...ratios);
        const worst = {
          value: least,
          unit: `× rg at worst, ${words[ratios.indexOf(least)]}`,
          target: { atLeast: 5 },
        };
        return {
          times,
          figures: [
            speedup(times, "index", "rg", TIMES_RIPGREP[corpus.name]),
            speedup(times, "index", "fff", 10),
            worst,
          ],
        };
      },
    },
    {
      name: "first 200 rows of a common literal",
      async run() {
        const times = summarize(
          await askAll(
            corpus,
            common().map((pattern) => ({ pattern, first: 200 })),
          ),
          median,
        );
        return { times, figures: [speedup(times, "index", "rg"), speedup(times, "index", "fff", 5)] };
      },
    },
    {
      name: "all of about 20,000 rows",
      chart: "index: 20,000 rows",
      async run() {
        const times = summarize(
          await askAll(
            corpus,
            common().map((pattern) => ({ pattern })),
          ),
          median,
        );
        return { times, figures: [speedup(times, "index", "rg", 5), speedup(times, "index", "fff")] };
      },
    },
    {
      name: "rare identifier straight after an edit",
      chart: "index: straight after an edit",
      run: () => withEdits(corpus.root, (edit) => rareCase(corpus, rare(), "auto", 50, edit)),
    },
    {
      name: "rare identifier with the sweep",
      chart: "index: stat sweep, no file events",
      run: () => rareCase(corpus, rare(), "sweep", 3.5),
    },
    {
      name: "CLI through the host",
      chart: "CLI through the index host",
      async run() {
        const rounds: Result["times"][] = [];
        const queries = rare().map((pattern) => ({ pattern }));
        await withHost(corpus.root, async () => {
          for (const query of queries) {
            const host = () => timeCommand(cli(corpus.root, query, "index"));
            rounds.push(
              await race(1, { "CLI + host": host, rg: () => timeCommand(ripgrep(corpus.root, query)) }),
            );
            checkCli(corpus.root, query, "index");
          }
        });
        const times = summarize(rounds, median);
        return { times, figures: [speedup(times, "CLI + host", "rg", 8)] };
      },
    },
  ];
}

function rareCase(
  { root }: Corpus,
  words: string[],
  freshness: "auto" | "sweep",
  target: number,
  before?: () => void,
) {
  return withRepository(root, freshness, async (repository) => {
    const rounds = [];
    for (const pattern of words) {
      before?.();
      rounds.push(await askOnce(repository, root, { pattern }));
    }
    const times = summarize(rounds, median);
    return { times, figures: [speedup(times, "index", "rg", target)] };
  });
}

/** An open repository beside ripgrep and fff. */
export const warm: Suite = (settings) =>
  [queryCases, upkeepCases].flatMap((cases) => cases(settings, settings.corpus ?? linux));
