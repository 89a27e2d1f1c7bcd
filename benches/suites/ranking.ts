import { type Case, type Figure, type Settings, type Suite, scaled, speedup } from "../bench.ts";
import { eachTree, groupBy, isAmongFirst, type Labelled, ndcg, readLabelled } from "../corpora/labelled.ts";
import { LINUX_QUESTIONS, LINUX_REPORT } from "../corpora/linux-questions.ts";
import { misremembered } from "../corpora/misremembered.ts";
import { linux } from "../corpora/standard.ts";
import { geometricMean, median, summarize } from "../measure/race.ts";
import { findWithFff, withFff } from "../tools/fff.ts";
import { library, withRepository } from "../tools/repo-search.ts";
import { askSemble, type Ranked } from "../tools/semble.ts";

const mean = (values: (number | boolean)[]) =>
  values.reduce<number>((sum, it) => sum + Number(it), 0) / values.length;
const filesOf = ({ hits }: { hits: { file: string }[] }) => hits.map(({ file }) => file);

async function timed(ask: () => Promise<string[]> | string[]): Promise<Ranked> {
  const start = performance.now();
  return { files: await ask(), ms: performance.now() - start };
}

const scanFor = (root: string, query: string) => timed(() => library().rank({ root, query }).then(filesOf));

type Answered = { row: Labelled; files: string[] };

const questionFigures = (answers: Answered[]): Figure[] => {
  const ofRepo = (own: Answered[]) => mean(own.map(({ row, files }) => ndcg(row, files)));
  const value = mean(groupBy(answers, ({ row }) => row.repo).map(ofRepo));
  return [{ value, unit: " NDCG@10", target: { atLeast: 0.88 } }];
};

const reportFigures = (answers: Answered[]): Figure[] =>
  [
    { count: 1, atLeast: 0.55 },
    { count: 5, atLeast: 0.82 },
  ].map(({ count, atLeast }) => ({
    value: mean(answers.map(({ row, files }) => isAmongFirst(count, row, files))),
    unit: ` Acc@${count}`,
    target: { atLeast },
  }));

/** Quality on a data file's rows, and the first answer in each of its repositories beside semble's. */
function labelledCases(kind: "questions" | "reports", { labelled }: Settings): Case[] {
  const over = <Found>(
    pick: (rows: Labelled[]) => Labelled[],
    use: Parameters<typeof eachTree<Found>>[2],
  ) => {
    const { [kind]: file, clones } = labelled;
    if (!file || !clones) throw new Error(`this case needs --${kind} and --clones`);
    return eachTree(pick(readLabelled(file)), clones, use);
  };
  const quality = async () => {
    const answers = await over(
      (rows) => rows,
      async (root, rows) => {
        const own: Answered[] = [];
        for (const row of rows) own.push({ row, files: (await scanFor(root, row.query)).files });
        return own;
      },
    );
    return { times: {}, figures: (kind === "questions" ? questionFigures : reportFigures)(answers) };
  };
  const firstAnswer = async () => {
    const firstOfEach = (rows: Labelled[]) =>
      groupBy(rows, ({ repo }) => repo).flatMap((own) => own.slice(0, 1));
    library();
    const rounds = await over(firstOfEach, async (root, [row]) => {
      const query = row?.query ?? "";
      const [ours, [peer]] = [await scanFor(root, query), askSemble(root, [query])];
      if (!ours.files.length || !peer?.files.length) throw new Error(`a tool found nothing in ${row?.repo}`);
      return [{ scan: ours.ms, semble: peer.ms }];
    });
    const times = summarize(rounds, geometricMean);
    const least = Math.min(...rounds.map((round) => speedup(round, "scan", "semble").value));
    return { times, figures: [speedup(times, "scan", "semble", 10), { value: least, unit: "× at worst" }] };
  };
  return [
    { name: `labelled ${kind}`, run: quality },
    { name: `first answer to labelled ${kind}, with no index`, run: firstAnswer },
  ];
}

/** Asks an open Linux tree each query, and checks the first against a scan. */
function askLinux(queries: string[]): Promise<{ answers: Ranked[]; scan: number }> {
  return withRepository(linux.root, "auto", async (repository) => {
    const answers: Ranked[] = [];
    for (const query of queries) answers.push(await timed(() => repository.rank({ query }).then(filesOf)));
    const scanned = await scanFor(linux.root, queries[0] ?? "");
    if (`${scanned.files}` !== `${answers[0]?.files}`) throw new Error("the scan and the index disagree");
    return { answers, scan: scanned.ms };
  });
}

function warmCases(settings: Settings): Case[] {
  const question = async () => {
    const { answers, scan } = await askLinux(LINUX_QUESTIONS.map(({ query }) => query));
    const times = answers.map(({ ms }) => ms);
    const found = mean(LINUX_QUESTIONS.map((row, at) => isAmongFirst(5, row, answers[at]?.files ?? [])));
    const slowest = { value: Math.max(...times), unit: " ms at worst", target: { atMost: 100 } };
    return { times: { scan, index: median(times) }, figures: [slowest, { value: found, unit: " Acc@5" }] };
  };
  const report = async () => {
    const { answers, scan } = await askLinux(Array(settings.runs).fill(LINUX_REPORT));
    const index = median(answers.map(({ ms }) => ms));
    return { times: { scan, index }, figures: [{ value: index, unit: " ms", target: { atMost: 1000 } }] };
  };
  return [
    { name: "a question on linux", run: question },
    { name: "a bug report on linux", run: report },
  ];
}

function fuzzyCase(settings: Settings): Case {
  const corpus = settings.corpus ?? linux;
  const run = async () => {
    const names = misremembered(corpus, settings.seed, scaled(settings, 210));
    const askAll = async (ask: (query: string) => Promise<string[]> | string[]) => {
      const answers: Ranked[] = [];
      for (const { query } of names) answers.push(await timed(() => ask(query)));
      const found = mean(names.map(({ file }, at) => answers[at]?.files.slice(0, 5).includes(file) ?? false));
      return { ms: median(answers.map(({ ms }) => ms)), found };
    };
    const ours = await withRepository(corpus.root, "auto", (repository) =>
      askAll(async (fuzzy) => (await repository.files({ fuzzy, max: 20 })).files),
    );
    const peer = await withFff(corpus.root, (finder) => askAll((query) => findWithFff(finder, query, 20)));
    const times = { index: ours.ms, fff: peer.ms };
    const found = { value: ours.found, unit: " in the first five", target: { atLeast: peer.found } };
    return {
      times,
      figures: [speedup(times, "index", "fff", 2), found, { value: peer.found, unit: " for fff" }],
    };
  };
  return { name: `a half-remembered name on ${corpus.name}`, run };
}

/** Ranked search and fuzzy names, beside semble without its model and fff. */
export const ranking: Suite = (settings) => [
  ...labelledCases("questions", settings),
  ...labelledCases("reports", settings),
  ...warmCases(settings),
  fuzzyCase(settings),
];
