/** Compares the symbol of every line of real files, and their definitions, with a parser that reads each file whole. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { corpusNamed } from "../corpora/standard.ts";
import { Random } from "../random.ts";
import { library } from "../tools/repo-search.ts";
import { byLine } from "./definition.ts";
import { measureDefinitions, type Sample } from "./found.ts";
import { LANGUAGES, type Language } from "./languages.ts";

const TARGET_PERCENT = 99;
const MOST_ROWS = 100_000;
const DEFAULT_LANGUAGES = ["python", "typescript", "javascript"];

const HELP = `npm run bench:symbols -- [${Object.keys(LANGUAGES).join("|")}]... [options]

  --corpus <folder>  the code to measure on (some languages have no default)
  --files <n>        how many files to draw (default 1000)
  --seed <text>      draws other files (default 1)
  --list             print the first disagreements in each file

Without a language, it measures ${DEFAULT_LANGUAGES.join(", ")}.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string" },
    files: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    list: { type: "boolean" },
    help: { type: "boolean", short: "h" },
  },
});

function refuse(problem: string): never {
  console.error(`${problem}\n\n${HELP}`);
  process.exit(2);
}

async function drawFiles(root: string, globs: string[]): Promise<string[]> {
  const { files } = await library().files({ root, paths: ["."], globs, noIgnore: true });
  const random = new Random(values.seed);
  const length = Math.min(files.length, Number(values.files));
  return Array.from({ length }).flatMap(() => files.splice(random.below(files.length), 1));
}

async function measureRows(isRight: NonNullable<Language["isRight"]>, { root, files, parsed }: Sample) {
  const tally = { files: 0, lines: 0, missing: 0, different: 0 };
  for (const [index, file] of files.entries()) {
    const definitions = parsed[index];
    if (!definitions) continue;
    tally.files++;
    const expected = byLine(definitions, readFileSync(join(root, file), "utf8"));
    const everyLine = { pattern: "\\S+", regex: true, max: MOST_ROWS };
    const { matches } = await library().search({ ...everyLine, root, paths: [file], symbols: true });
    let toList = values.list;
    for (const { line, symbol } of matches) {
      const verdict = isRight(expected[line], symbol);
      if (verdict !== undefined) tally.lines++;
      if (verdict !== false) continue;
      tally[symbol ? "different" : "missing"]++;
      if (toList) console.log(`${file}:${line}: expected ${expected[line]}, got ${JSON.stringify(symbol)}`);
      toList = false;
    }
  }
  return tally;
}

if (values.help) {
  console.log(HELP);
  process.exit();
}
if (!(Number(values.files) >= 1)) refuse(`--files takes a positive number, not "${values.files}"`);

for (const name of positionals.length > 0 ? positionals : DEFAULT_LANGUAGES) {
  const language = LANGUAGES[name] ?? refuse(`there is no language "${name}"`);
  const code = values.corpus ?? language.code?.() ?? refuse(`${name} needs --corpus`);
  const { root } = corpusNamed(code);
  const drawn = await drawFiles(root, language.globs);
  if (drawn.length === 0) refuse(`${code} holds no ${name} code`);
  const sample = { root, files: drawn, parsed: language.parse(drawn.map((file) => join(root, file))) };

  const { asked, found, reported, wrong } = await measureDefinitions(
    language,
    sample,
    values.seed,
    values.list,
  );
  const [foundPercent, wrongPercent] = [(100 * found) / asked, (100 * wrong) / reported];
  console.log(
    `${name}: ${foundPercent.toFixed(2)}% of ${asked} definitions found, ${wrongPercent.toFixed(2)}% of ${reported} unknown to the parser`,
  );
  if (foundPercent < TARGET_PERCENT || wrongPercent >= 100 - TARGET_PERCENT) process.exitCode = 1;

  if (!language.isRight) continue;
  const { files, lines, missing, different } = await measureRows(language.isRight, sample);
  const percent = (100 * (lines - missing - different)) / lines;
  console.log(
    `${name}: ${percent.toFixed(3)}% of ${lines} lines in ${files} files ` +
      `(${missing} without a symbol, ${different} with another)`,
  );
  if (percent < TARGET_PERCENT) process.exitCode = 1;
}
