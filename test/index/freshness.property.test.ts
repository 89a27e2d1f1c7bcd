import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, describe, expect } from "vitest";
import type { SearchOptions } from "../../src/index.ts";
import { numbered } from "../engine/helpers.ts";
import { property, sometimes } from "../engine/property.ts";
import { git, library, makeRepo, scratchFolder } from "../support/index.ts";
import { applyChange, change, path, WORDS } from "./changes.ts";
import { expectScansAnswer, FRESHNESS, SETTLE_MS } from "./helpers.ts";

const word = fc.constantFrom(...WORDS);
const small = (max: number) => fc.integer({ min: 1, max });

const selection = fc.oneof(
  { weight: 8, arbitrary: fc.constant({}) },
  fc.record({ paths: fc.array(path, { minLength: 1, maxLength: 2 }) }),
  fc.constantFrom(
    { globs: ["*.log"] },
    { globs: ["!b"] },
    { globs: ["a/b/**", "sub/a/*"] },
    { noHidden: true },
    { noIgnore: true },
    { deny: ["b"] },
  ),
  fc.record({ maxDepth: small(2) }),
  fc.record({ max: small(4), offset: fc.nat(2) }),
  fc.record({ walkBudget: small(15) }),
);

const matching = fc.oneof(
  { weight: 6, arbitrary: fc.record({ pattern: word, mode: fc.constantFrom("matches", "files", "count") }) },
  fc.record({ pattern: word, context: small(2), maxCount: sometimes(small(2)) }),
  fc.record({ pattern: word, maxBytes: fc.constantFrom(20, 1000) }),
  fc.record({ pattern: word, maxTotalBytes: fc.constantFrom(200, 50_000) }),
  fc.constantFrom(
    { pattern: "alpha", ignoreCase: true },
    { pattern: WORDS, word: true },
    { pattern: "(gamma|delta)_\\w+$", regex: true },
    { pattern: "blocks\nkappa_sum" },
    { pattern: "café absent" },
    { pattern: "café", encoding: "latin1" },
  ),
  { weight: 2, arbitrary: fc.constant({}) },
);

const query = fc.tuple(selection, matching).map(([files, rows]): SearchOptions => ({ ...files, ...rows }));

const changes = (minLength: number, maxLength: number) =>
  fc.array(change, { minLength, maxLength, size: "max" });

/** A step is a few changes, then a query. */
const steps = (maxLength: number, pause: fc.Arbitrary<number | undefined> = fc.constant(undefined)) =>
  fc.array(fc.record({ changes: changes(1, 3), pause, query }), { maxLength, size: "max" });

/** From too short for a refresh to begin, through its middle, to long enough for it to end. */
const pause = sometimes(fc.constantFrom(SETTLE_MS, 195, 200, 205, 240), 3);

/** Enough to keep a build busy while the first steps run. */
const BALLAST = Object.fromEntries(
  numbered(24, (n) => `sub/z${n}/ballast`).map((name) => [name, `${name} is only ballast\n`.repeat(4000)]),
);

const TIMINGS = [
  { name: "with no pause", runs: 5, steps: steps(100), building: false },
  { name: "during the first build", runs: 5, steps: steps(12), building: true },
  {
    name: "with pauses for background work",
    runs: 2,
    steps: steps(30, pause),
    building: false,
  },
];

let stepsTaken = 0;
afterAll(() => {
  if (process.env.PROPERTY_RUNS) console.log(`${stepsTaken} steps`);
});

describe.each(FRESHNESS)("with freshness %s, answers equal a scan's", (freshness) => {
  for (const { name, runs, steps, building } of TIMINGS) {
    property(
      name,
      runs,
      fc.record({
        below: fc.boolean(),
        maxMemoryBytes: sometimes(small(100_000), 6),
        start: changes(0, 40),
        steps,
      }),
      async (given, discard) => {
        const top = discard(
          makeRepo({ ...(building && BALLAST), "sub/a/b": "alpha_one\n", "sub/keep": "gamma_ray\n" }),
        );
        git(top, "add", "sub/a", "sub/keep");
        git(top, "commit", "-qm", "first");
        git(top, "branch", "other");
        const site = { top, tree: join(top, "sub"), outside: discard(scratchFolder()) };
        const root = given.below ? site.tree : top;
        for (const next of given.start) applyChange(site, next);
        await sleep(SETTLE_MS);

        const repository = await library.openRepository({
          root,
          freshness,
          maxMemoryBytes: given.maxMemoryBytes,
        });
        try {
          if (!building) await repository.ready();
          for (const step of given.steps) {
            for (const next of step.changes) applyChange(site, next);
            if (step.pause) await sleep(step.pause);
            const paths = step.query.paths?.map((target) => join(site.tree, target));
            await expectScansAnswer(repository, root, { ...step.query, paths });
            stepsTaken++;
          }
          await repository.ready();
          const last = await expectScansAnswer(repository, root, { pattern: WORDS, max: 100_000 });
          expect(last.engine).toBe("index");
        } finally {
          await repository.close();
        }
      },
    );
  }
});
