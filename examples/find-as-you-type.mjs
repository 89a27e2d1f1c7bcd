// The engine of an editor's find-in-files panel. Each line of standard input stands for the search box after a
// keystroke: a new one stops the search before it, so that only the latest is shown.
import { createInterface } from "node:readline";
import { openRepository } from "repo-search";

const repository = await openRepository();
let latest = new AbortController();
let shown = Promise.resolve();

for await (const text of createInterface({ input: process.stdin })) {
  latest.abort();
  latest = new AbortController();
  if (text !== "") shown = show(text, latest.signal);
}
await shown;
await repository.close();

async function show(pattern, signal) {
  try {
    const { matches, incomplete } = await repository.search({ pattern, smartCase: true, max: 50, signal });
    console.log(`# ${pattern}`);
    for (const match of matches) console.log(`${match.file}:${match.line}: ${highlighted(match)}`);
    if (incomplete) console.log(`(${incomplete.detail})`);
  } catch (error) {
    if (error.code !== "aborted") console.log(`# ${pattern}: ${error.message}`);
  }
}

function highlighted({ text, submatches }) {
  return submatches.reduceRight(
    (marked, { start, end }) => `${marked.slice(0, start)}[${marked.slice(start, end)}]${marked.slice(end)}`,
    text,
  );
}
