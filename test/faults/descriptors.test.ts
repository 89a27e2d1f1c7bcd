import { describe, expect, test } from "vitest";
import { hits, numbered } from "../engine/helpers.ts";
import { inWalkOrder } from "../engine/oracles/git.ts";
import { git, makeRepo, onWindows } from "../support/index.ts";
import { inChild } from "./child.ts";

describe.skipIf(onWindows)("under a low descriptor limit", () => {
  const underLimit = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh"];
  const wide = numbered(300, (n) => `wide/d${n}/f`);
  const deep = numbered(40, (_, level) => `deep/${"d/".repeat(level)}f`);
  const expected = inWalkOrder([...wide, ...deep, "tracked.log"]);
  const root = makeRepo({ ".gitignore": "*.log\n", ...hits(...expected, "ignored.log") });
  git(root, "add", "--force", "tracked.log");

  test("a tree with more folders than the limit is searched in full", async () => {
    const answer = await inChild(
      { root },
      ({ library }, { root }) => library.search({ root, pattern: "hit", mode: "files" }),
      underLimit,
    );
    expect(answer).toMatchObject({ files: expected, incomplete: null });
  });

  test("a tree that is deeper than the limit is searched in full, or said not to be", async () => {
    const levels = numbered(200, (_, level) => `${"d/".repeat(level)}f`);
    const { files, incomplete } = await inChild(
      { root: makeRepo(hits(...levels)) },
      ({ library }, { root }) => library.search({ root, pattern: "hit", mode: "files" }),
      underLimit,
    );
    expect(incomplete?.bound).toBe(files.length === levels.length ? undefined : "unreadable");
  });

  /** Each level holds a descriptor, so that the rule file at the bottom is what cannot be opened. */
  const nested = ["a/b/c/z", "a/b/z", "a/z", "z"];
  const trees = [
    { tree: "a large tree", root, expected },
    {
      tree: "a deep rule file",
      root: makeRepo({ "a/b/c/.gitignore": "*.log\n", ...hits(...nested, "a/b/c/x.log") }),
      expected: nested,
    },
  ];

  test.each(trees.flatMap((tree) => [false, true].map((warm) => ({ ...tree, warm }))))(
    "no answer is silently wrong as descriptors run out: $tree, index $warm",
    async ({ root, expected, warm }) => {
      const outcomes = await inChild(
        { root, warm, expected },
        async ({ library, require }, { root, warm, expected }) => {
          const fs = require("node:fs");
          await library.files({ root, maxDepth: 0 });
          const outcomes = [];
          for (const spare of [0, 1, 2, 3, 4, 5, 6, 7, 9, 14, 30]) {
            const held: number[] = [];
            try {
              for (;;) held.push(fs.openSync("/dev/null"));
            } catch {
              for (const descriptor of held.splice(0, spare)) fs.closeSync(descriptor);
            }
            const repository = warm
              ? await library.openRepository({ root }).catch(() => undefined)
              : undefined;
            await repository?.ready();
            const options = { pattern: "hit", mode: "files" } as const;
            const ask = () =>
              (repository?.search(options) ?? library.search({ root, ...options })).then(
                ({ files, incomplete }) =>
                  incomplete?.bound ?? (files.join() === expected.join() ? "whole" : "wrong"),
                ({ code }) => code,
              );
            const starved = await ask();
            for (const descriptor of held) fs.closeSync(descriptor);
            outcomes.push({ spare, starved, afterwards: await ask() });
            await repository?.close();
          }
          return outcomes;
        },
        underLimit,
      );
      const honest = ["whole", "unreadable", "io"];
      expect(
        outcomes.filter(({ starved, afterwards }) => !honest.includes(starved) || afterwards !== "whole"),
      ).toEqual([]);
    },
  );
});
