import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, type } from "node:os";
import { parseArgs } from "node:util";
import { isMet, type Settings, type Suite } from "./bench.ts";
import { corpusNamed } from "./corpora/standard.ts";
import { releaseHeld } from "./held.ts";
import { writeDocs } from "./report/docs.ts";
import { formatLines, formatMarkdown, type Outcome } from "./report/tables.ts";
import { command } from "./suites/command.ts";
import { corners } from "./suites/corners.ts";
import { definitions } from "./suites/definitions.ts";
import { interfaces } from "./suites/interfaces.ts";
import { library } from "./suites/library.ts";
import { queries } from "./suites/queries.ts";
import { ranking } from "./suites/ranking.ts";
import { scan } from "./suites/scan.ts";
import { servers } from "./suites/servers.ts";
import { shapes } from "./suites/shapes.ts";
import { trees } from "./suites/trees.ts";
import { warm } from "./suites/warm.ts";
import { ripgrepPath } from "./tools/ripgrep.ts";

const SUITES: Record<string, Suite> = {
  scan,
  queries,
  warm,
  corners,
  definitions,
  ranking,
  command,
  servers,
  trees,
  interfaces,
  library,
  shapes,
};

const HELP = `npm run bench -- [${Object.keys(SUITES).join("|")}]... [options]

  --case <regex>    only the cases whose name matches
  --list            name the cases and stop
  --corpus <tree>   a folder, or linux, gcc, rustc, go, tiny or big-file, in place of each suite's own trees
  --seed <text>     draws other queries (default 1)
  --runs <n>        timed rounds of each comparison (default 7)
  --scale <x>       multiplies query counts, edit counts and generated sizes (default 1)
  --questions <file>, --reports <file>
                    labelled queries for the ranking suite, as JSON lines
  --clones <folder> holds a git clone, named owner+name, of each repository that they are about
  --markdown        also print the results as Markdown tables
  --write           record the results in benches/results.json, and redo docs/benchmarks.md and its chart

Without a suite, scan runs. $RIPGREP names the ripgrep to compare with, and $TGREP the tgrep, if it is not on PATH.
$SEMBLE_PYTHON names a Python that has semble.`;

function positive(flag: string, text: string): number {
  if (!(Number(text) > 0)) throw new Error(`${flag} takes a positive number, not "${text}"`);
  return Number(text);
}

function describeMachine(): string {
  const ripgrep = /^\S+ \S+/.exec(execFileSync(ripgrepPath(), ["--version"], { encoding: "utf8" }));
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${type()}, Node ${process.versions.node}, ${ripgrep}.`;
}

function casesOf(suites: string[], settings: Settings) {
  return suites.flatMap((suite) => {
    const cases = SUITES[suite]?.(settings);
    if (!cases) throw new Error(`there is no suite "${suite}"\n\n${HELP}`);
    return cases.map((found) => ({ ...found, suite, title: `${suite}: ${found.name}` }));
  });
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      case: { type: "string", default: "" },
      list: { type: "boolean" },
      corpus: { type: "string" },
      seed: { type: "string", default: "1" },
      runs: { type: "string", default: "7" },
      scale: { type: "string", default: "1" },
      questions: { type: "string" },
      reports: { type: "string" },
      clones: { type: "string" },
      markdown: { type: "boolean" },
      write: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(HELP);
  const settings: Settings = {
    seed: values.seed,
    runs: positive("--runs", values.runs),
    scale: positive("--scale", values.scale),
    corpus: values.corpus === undefined ? undefined : corpusNamed(values.corpus),
    labelled: { questions: values.questions, reports: values.reports, clones: values.clones },
  };
  if (values.write && (settings.corpus || settings.scale !== 1)) {
    throw new Error("--write records the standard cases only: leave out --corpus and --scale");
  }
  const suites = positionals.length > 0 ? positionals : ["scan"];
  const cases = casesOf(suites, settings).filter(({ name }) => new RegExp(values.case, "i").test(name));
  if (cases.length === 0) throw new Error(`no case matches "${values.case}": see --list`);
  if (values.list) return console.log(cases.map(({ title }) => title).join("\n"));

  const machine = describeMachine();
  console.log(machine);
  const outcomes: Outcome[] = [];
  const order = casesOf(Object.keys(SUITES), settings).map(({ title }) => title);
  for (const [index, { suite, name, title, chart, run }] of cases.entries()) {
    try {
      const outcome = { suite, name, chart, ...(await run()) };
      outcomes.push(outcome);
      // Case by case, so that an interrupted run keeps what it has measured.
      if (values.write) writeDocs({ ...outcome, machine }, order);
      console.log(`${suite}: ${formatLines(outcome)}`);
    } catch (error) {
      console.log(`${title}\n    FAILED: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
    if (cases[index + 1]?.suite !== suite) await releaseHeld();
  }
  const verdicts = outcomes.flatMap(({ figures }) =>
    figures.flatMap(({ value, target }) => (target ? [isMet(value, target)] : [])),
  );
  console.log(`${verdicts.filter(Boolean).length} of ${verdicts.length} targets met`);
  for (const name of values.markdown ? suites : []) {
    console.log(`\n${formatMarkdown(outcomes.filter(({ suite }) => suite === name))}`);
  }
}

// Loading extra certificates more than doubles Node's start-up time.
delete process.env.NODE_EXTRA_CA_CERTS;
// Exit handlers remove the scratch files, and a signal would skip them.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
