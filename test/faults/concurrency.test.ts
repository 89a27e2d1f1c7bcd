import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { filesOf, find, numbered, onLinux, SLOW_REGEX, slowText } from "../engine/helpers.ts";
import { makeRepo } from "../support/index.ts";
import { inChild, searchCount, TIME_LIMIT } from "./child.ts";

const names = numbered(200, (n) => `d${n.slice(0, 2)}/f${n}`);
const filler = "a line with nothing to find\n";
const root = makeRepo({
  ...Object.fromEntries(names.map((name) => [name, `${filler.repeat(300)}hit <${name}>\n`])),
  large: filler.repeat(200_000),
});

test("200 searches at once each get their own answer", async () => {
  const results = await Promise.all(names.map((name) => find(root, { pattern: `<${name}>` })));
  expect(results.map(filesOf)).toEqual(names.map((name) => [name]));
  expect(results.filter(({ incomplete }) => incomplete)).toEqual([]);
});

test.runIf(onLinux)("an abort stops the work itself, not only the wait for it", async () => {
  const threads = () => readdirSync("/proc/self/task").length;
  const slow = makeRepo({ slow: slowText(4096) });
  const idle = threads();
  const signal = AbortSignal.timeout(100);
  const search = find(slow, { pattern: SLOW_REGEX, regex: true, signal, timeoutMs: 600_000 });
  await expect(search).rejects.toMatchObject({ code: "aborted" });
  await expect.poll(threads, { timeout: 20_000 }).toBeLessThanOrEqual(idle);
});

test.runIf(onLinux)(
  "aborts and closes leave no descriptor, thread, mapping or memory behind",
  { timeout: TIME_LIMIT },
  async () => {
    const { early, late, outcomes } = await inChild(
      { root, searches: searchCount(400) },
      async ({ library, require }, { root, searches }) => {
        const fs = require("node:fs");
        const { setTimeout: sleep } = require("node:timers/promises");
        const outcomes = new Set<string>();
        const work = async (count: number) => {
          for (let run = 0; run < count; run++) {
            const repository = run % 8 === 0 ? await library.openRepository({ root }) : undefined;
            const controller = new AbortController();
            const options = { pattern: "[a-z]{3} <\\S+>", regex: true, signal: controller.signal };
            const outcome = (repository?.search(options) ?? library.search({ root, ...options })).then(
              ({ matches }) => `${matches.length} rows`,
              ({ code }) => code,
            );
            // The event loop turns meanwhile, so a quick search may end first.
            if (run % 10 > 0) setTimeout(() => controller.abort(), (run % 10) - 1);
            outcomes.add(await outcome);
            await repository?.close();
          }
        };
        // V8 enlarges its young generation under load, which is no leak.
        const spareHeap = () => {
          const heap = require("node:v8").getHeapStatistics();
          return (heap.total_physical_size - heap.used_heap_size) / 2 ** 20;
        };
        const usage = () => ({
          descriptors: fs.readdirSync("/proc/self/fd").length,
          threads: fs.readdirSync("/proc/self/task").length,
          mapsTree: fs.readFileSync("/proc/self/maps", "utf8").includes(root),
          megabytes:
            Number(/RssAnon:\s+(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))?.[1]) / 1024 -
            spareHeap(),
        });
        const { threads } = usage();
        await library.search({ root, pattern: "hit" });
        const { descriptors } = usage();
        // Background threads end on their own time, so this waits for them.
        const settled = async () => {
          for (
            let wait = 0;
            wait < 500 && (usage().descriptors > descriptors || usage().threads > threads);
            wait++
          )
            await sleep(10);
          globalThis.gc?.();
          await sleep(50); // Native handles are freed a tick after their collection.
          return usage();
        };
        await work(searches / 4);
        const early = { ...(await settled()), descriptors, threads };
        await work(searches);
        return { early, late: await settled(), outcomes: [...outcomes] };
      },
    );
    expect(outcomes.sort()).toEqual(["200 rows", "aborted"]);
    expect(late.descriptors).toBeLessThanOrEqual(early.descriptors);
    expect(late.threads).toBeLessThanOrEqual(early.threads);
    expect(late.mapsTree).toBe(false);
    expect(late.megabytes - early.megabytes).toBeLessThan(16);
  },
);

test("Workers that alone load the addon may exit or be terminated in mid-search", {
  timeout: TIME_LIMIT,
}, async () => {
  const rounds = Math.ceil(searchCount(400) / 50);
  const rows = await inChild({ root, rounds }, async ({ libraryPath, require }, { root, rounds }) => {
    const { Worker } = require("node:worker_threads");
    const { once } = require("node:events");
    const source = `
      const { parentPort, workerData: { libraryPath, root, ending } } = require("node:worker_threads");
      const library = require(libraryPath);
      const options = { pattern: "hit" };
      library.search({ root, ...options }).then(async ({ matches }) => {
        const repository = await library.openRepository({ root });
        parentPort.postMessage(matches.length);
        if (ending === "returns") return;
        if (ending === "exits") setTimeout(() => process.exit(), 2);
        for (;;) await Promise.all([library.search({ root, ...options }), repository.search(options)]);
      });`;
    const rows = new Set();
    for (let round = 0; round < rounds; round++) {
      // One at a time, so that each Worker is the addon's last user.
      for (const ending of ["returns", "exits", "is terminated"]) {
        const worker = new Worker(source, {
          eval: true,
          execArgv: [],
          workerData: { libraryPath, root, ending },
        });
        const exited = once(worker, "exit");
        rows.add((await once(worker, "message"))[0]);
        if (ending === "is terminated") setTimeout(() => worker.terminate(), round % 5);
        await exited;
      }
    }
    return [...rows];
  });
  expect(rows).toEqual([200]);
});

test("a loop of searchSync frees each answer, although the event loop never turns", async () => {
  const many = makeRepo({ a: `${"e ".repeat(100)}\n`.repeat(2000) });
  const grown = await inChild({ root: many }, async ({ library }, { root }) => {
    const memoryAfter = (searches: number) => {
      for (let run = 0; run < searches; run++) library.searchSync({ root, pattern: "e", max: 100_000 });
      globalThis.gc?.();
      return process.memoryUsage().rss / 2 ** 20;
    };
    const early = memoryAfter(20);
    return memoryAfter(100) - early;
  });
  // Kept, the 100 answers would take 200 MiB.
  expect(grown).toBeLessThan(100);
});
