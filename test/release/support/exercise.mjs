// Copied beside an install, and run by the runtime under test. Each line reaches another part of the binary.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

const require = createRequire(import.meta.url);
const query = { pattern: "needle", paths: ["src"] };
const places = ({ matches }) => matches.map(({ file, line }) => `${file}:${line}`);

// First, so that the Worker is the addon's only user when it exits.
const inWorker = `require(${JSON.stringify(require.resolve("repo-search"))}).openRepository()
  .then((repository) => repository.search(${JSON.stringify(query)}))`;
const [workerExit] = await once(new Worker(inWorker, { eval: true }), "exit");

const { openRepository, search } = await import("repo-search");
const imported = await search({ ...query, symbols: true });
const required = require("repo-search").searchSync({
  ...query,
  pattern: "NE+DLE",
  regex: true,
  ignoreCase: true,
});

const repository = await openRepository();
await repository.ready();
writeFileSync("src/new.txt", "needle\n");
const fresh = await repository.search(query);
repository.close();

console.log(
  JSON.stringify({
    workerExit,
    imported: places(imported),
    symbol: imported.matches[0].symbol.name,
    required: places(required),
    fresh: places(fresh),
    engine: fresh.stats.engine,
  }),
);
