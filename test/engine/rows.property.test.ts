import fc from "fast-check";
import { expect } from "vitest";
import type { Match } from "../../src/index.ts";
import { library, makeTree, scratchFolder, writeTree } from "../support/index.ts";
import { find, placesOf } from "./helpers.ts";
import { type Row, ripgrepLines, ripgrepRows } from "./oracles/ripgrep.ts";
import { joined, onceIn, property, sometimes } from "./property.ts";
import { type Asked, query, regexThatMayMatchEmpty, text } from "./queries.ts";

const view = fc.record({
  crlf: onceIn(3),
  before: fc.nat(2),
  after: fc.nat(2),
  maxCount: sometimes(fc.integer({ min: 1, max: 3 })),
  offset: sometimes(fc.nat(5)),
  max: sometimes(fc.integer({ min: 1, max: 9 })),
});
type View = typeof view extends fc.Arbitrary<infer Value> ? Value : never;

const place = ({ file, line, column }: Row | Match) => `${file}:${line}:${column}`;

function groupByFile(rows: Row[]): Row[][] {
  const files = [...new Set(rows.map(({ file }) => file))];
  return files.map((file) => rows.filter((row) => row.file === file));
}

/** What a row shows, worked out from the file's lines. Undefined where the line may be cut. */
function shown({ line, matched }: Row, lines: string[], { before, after }: Pick<View, "before" | "after">) {
  const last = line + matched.join("").split("\n").length - 1;
  const range = (from: number, to: number) =>
    lines.slice(Math.max(0, from - 1), to).map((text, at) => ({ line: Math.max(1, from) + at, text }));
  const around = range(line - before, last + after);
  if (around.reduce((sum, { text }) => sum + text.length, 0) > 200) return undefined;
  return {
    text: lines.slice(line - 1, last).join("\n"),
    matched,
    before: range(line - before, line - 1),
    after: range(last + 1, last + after),
  };
}

function saveWithCrlf(root: string, tree: Record<string, string>): void {
  for (const [file, all] of Object.entries(tree)) writeTree(root, { [file]: all.replaceAll("\n", "\r\n") });
}

/** Ripgrep always gets the tree with LF: saving it with CRLF must change no row. */
async function expectRipgrepsRows(
  root: string,
  tree: Record<string, string>,
  asked: Asked,
  { crlf, ...given }: View,
) {
  writeTree(root, tree);
  const byFile = groupByFile(ripgrepRows(root, asked));
  if (crlf) saveWithCrlf(root, tree);
  const { offset = 0, max = 100_000, maxCount } = given;
  const all = byFile.flatMap((rows) => rows.slice(0, maxCount));
  const expected = all.slice(offset, offset + max);

  const { matches, incomplete } = await library.search({ root, ...asked, ...given, max });
  expect(matches.map(place).join("\n")).toBe(expected.map(place).join("\n"));
  expect(incomplete?.bound === "max-results").toBe(all.length > offset + max);

  const lines = new Map(
    Object.entries(tree).map(([file, all]) => [file, all.replace(/\n$/, "").split(/\n/)]),
  );
  const step = Math.ceil(expected.length / 200);
  for (let index = 0; index < expected.length; index += step) {
    const [row, { text, submatches, before, after }] = [expected[index] as Row, matches[index] as Match];
    const matched = submatches.map(({ start, end }) => text.slice(start, end));
    expect(text.length).toBeLessThanOrEqual(512);
    const whole = shown(row, lines.get(row.file) ?? [], given);
    if (whole) expect({ text, matched, before, after }, place(row)).toEqual(whole);
    else expect(row.matched[0]?.startsWith(matched[0] as string), place(row)).toBe(true);
  }

  const counts = byFile.map((rows) => ({ file: rows[0]?.file, count: rows.length }));
  expect((await library.search({ root, ...asked, mode: "count" })).counts).toEqual(counts);
  expect((await library.search({ root, ...asked, mode: "files" })).files).toEqual(
    counts.map(({ file }) => file),
  );
}

const smallFiles = fc.record({ a: text, "b/c": text, "b.d": text }, { noNullPrototype: true });

property(
  "gives ripgrep's rows",
  150,
  fc.tuple(smallFiles, query, view),
  async ([tree, asked, given], discard) => {
    await expectRipgrepsRows(discard(scratchFolder()), tree, asked, given);
  },
);

property(
  "gives ripgrep's lines for a regex that may match the empty string",
  60,
  fc.tuple(smallFiles, regexThatMayMatchEmpty, fc.boolean()),
  async ([tree, pattern, crlf], discard) => {
    const root = discard(makeTree(tree));
    const expected = ripgrepLines(root, { pattern });
    if (crlf) saveWithCrlf(root, tree);
    expect(placesOf(await find(root, { pattern, regex: true }))).toEqual(expected);
  },
);

/** Stretches of short lines, and lines longer than the pieces that threads share, so that matches meet every seam. */
const stretch = fc.record({
  sample: text,
  padding: fc.integer({ min: 500, max: 5000 }),
  kibibytes: fc.constantFrom(5, 255, 256, 700, 2100, 4500),
  oneLine: fc.constantFrom(false, false, true),
});

property(
  "gives ripgrep's rows in files of several megabytes",
  5,
  fc.tuple(fc.array(stretch, { minLength: 1, maxLength: 4 }), query, view),
  async ([stretches, asked, given], discard) => {
    const parts = stretches.map(({ sample, padding, kibibytes, oneLine }) => {
      const unit = `${sample}${"~".repeat(padding)}\n`;
      const piece = oneLine ? unit.replace(/\n/g, " ") : unit;
      return piece.repeat(Math.ceil((kibibytes * 1024) / piece.length));
    });
    const tree = { large: parts.join("") };
    await expectRipgrepsRows(discard(scratchFolder()), tree, asked, given);
  },
);

/** Mostly lines that match nothing, of uneven length, which is where the engine skips ahead by its own means. */
const sparseText = fc
  .array(fc.tuple(fc.nat(120), fc.nat(60), text), { minLength: 1, maxLength: 3 })
  .map((parts) =>
    parts
      .map(([count, width, sample]) => {
        const filler = Array.from(
          { length: count },
          (_, line) => `${"~".repeat((line * line) % (width + 1))}\n`,
        );
        return filler.join("") + sample;
      })
      .join(""),
  );

const withoutLiteral = joined(fc.constantFrom("\\w", "\\w+", "[A-Z]", "[a-z]{2}", "\\S\\s", "\\pL\\b"), 1, 3);
const longWord = joined(fc.constantFrom("foo", "FOO", "bar", "x_1", "straße", " ab", "42."), 2, 5);
const skippingQuery: fc.Arbitrary<Asked> = fc.oneof(
  query,
  fc.tuple(fc.constantFrom("", "^"), withoutLiteral, fc.constantFrom("", "$")).map((parts) => ({
    pattern: parts.join(""),
    regex: true,
  })),
  fc.record({
    pattern: fc.uniqueArray(longWord, { minLength: 17, maxLength: 40 }),
    ignoreCase: fc.boolean(),
    word: onceIn(4),
  }),
);

property(
  "gives ripgrep's rows where matches are far apart",
  120,
  fc.tuple(sparseText, skippingQuery, view),
  async ([sparse, asked, given], discard) => {
    const last = Array.isArray(asked.pattern) && !asked.regex ? `\n${asked.pattern.at(-1)}` : "";
    await expectRipgrepsRows(discard(scratchFolder()), { sparse: sparse + last }, asked, given);
  },
);
