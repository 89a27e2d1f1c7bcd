import { expect, test } from "vitest";
import { numbered } from "../engine/helpers.ts";
import { makeTree } from "../support/index.ts";
import { expectScansAnswer, openReady } from "./helpers.ts";

const NEAR_MISSES = "ABCDEFGHIJK_12 2024 -01 cafe0123 @param Müller\n";
const PLANTED = [
  ["\\b[A-Z]{12,}_[0-9]{2}\\b", "ABCDEFGHIJKL_12"],
  ["\\d{4}-\\d{2}", "٢٠٢٤-٠١"],
  ["\\b[0-9a-f]{32}\\b", "0123456789abcdef".repeat(2)],
  ["[ \\t]+$", "last line\t"],
  ["\\w+@\\w+\\.\\w+", "me@example.org"],
  ["^.{200,}$", " a b".repeat(50)],
  ["\\p{Greek}", "λ"],
  ["~", "~"],
].map(([pattern = "", text], at) => ({ pattern, text, file: `hit/${at}` }));
const root = makeTree({
  ...Object.fromEntries(numbered(100, (n) => [`miss/${n}`, NEAR_MISSES])),
  ...Object.fromEntries(PLANTED.map(({ file, text }) => [file, NEAR_MISSES + text])),
});

test.each(PLANTED)(
  "$pattern has no gram to look up, yet reads only a few files",
  async ({ pattern, file }) => {
    const repository = await openReady(root);
    await expectScansAnswer(repository, root, { pattern, regex: true });
    const { matches, stats } = await repository.search({ pattern, regex: true });
    expect(matches).toMatchObject([{ file, line: 2 }]);
    expect(stats.filesRead).toBeLessThan(10);
  },
);

test("a class at the end of a cell's line is found in a notebook", async () => {
  const cells = [{ cell_type: "code", source: ["x = 1\n", "y"] }];
  const tree = makeTree({ "a.ipynb": JSON.stringify({ cells }, null, 1) });
  const { answer } = await expectScansAnswer(await openReady(tree), tree, { pattern: "\\d$", regex: true });
  expect(answer).toMatchObject({ matches: [{ text: "x = 1" }] });
});
