import fc from "fast-check";
import { expect } from "vitest";
import type { SearchOptions } from "../../src/index.ts";
import { utf16 } from "../engine/helpers.ts";
import { joined, onceIn, property } from "../engine/property.ts";
import { library, makeTree } from "../support/index.ts";
import { expectScansAnswer } from "./helpers.ts";

/** A pattern, with text that it matches. An index that wrongly rules that text out loses the row. */
interface Example {
  source: string;
  text: string;
}

/** Each is a set of characters that are equal when case is ignored. */
const FOLDS = ["aA", "bB", "eE", "kK\u212A", "sSſ", "tT", "_", "7", "éÉ", "σΣς", "åÅ", "ßẞ", "日", "ǆǅǄ"];

const letters = (ignoreCase: boolean) =>
  fc.array(fc.tuple(fc.constantFrom(...FOLDS), fc.nat(2), fc.nat(2)), { minLength: 1, maxLength: 9 }).map(
    (drawn): Example => ({
      source: drawn.map(([set, typed]) => set[typed % set.length]).join(""),
      text: drawn.map(([set, typed, saved]) => set[(ignoreCase ? saved : typed) % set.length]).join(""),
    }),
  );

const sequence = (parts: Example[]): Example => ({
  source: parts.map(({ source }) => source).join(""),
  text: parts.map(({ text }) => text).join(""),
});

const examples = (pairs: [string, string][]) =>
  fc.constantFrom(...pairs.map(([source, text]) => ({ source, text })));

const SINGLES: [string, string][] = [
  [".", "ж"],
  ["\\w", "q"],
  ["\\d", "٣"],
  ["\\s", "\t"],
  ["[ab]", "b"],
  ["[^a]", "-"],
  ["[x-zé]", "é"],
  ["\\x41", "A"],
  ["\\u{e9}", "é"],
  ["\\.", "."],
  ["(?-u:\\w)", "z"],
  ["(?x: a b )", "ab"],
  ["(?:|zz)", ""],
  ["(?:\\b|\\B)", ""],
];
const BREAKS: [string, string][] = [
  ["\\n", "\n"],
  ["\\r?\\n", "\r\n"],
  ["\\s+", "\n\n "],
  ["(?s:.*?)", `\n${"a long way\n".repeat(900)}`],
];
const REPEATS: [string, number][] = [
  ["?", 0],
  ["?", 1],
  ["*", 0],
  ["*", 2],
  ["+", 1],
  ["+?", 3],
  ["{2}", 2],
  ["{0,2}", 0],
  ["{1,3}", 2],
  ["{0}", 0],
];

const regex = (ignoreCase: boolean, multiline: boolean) =>
  fc.letrec<{ node: Example }>((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      { weight: 3, arbitrary: letters(ignoreCase) },
      examples(multiline ? [...SINGLES, ...BREAKS, ...BREAKS] : SINGLES),
      letters(true).map(({ source, text }) => ({ source: `(?i:${source})`, text })),
      { weight: 4, arbitrary: fc.array(tie("node"), { minLength: 2, maxLength: 4 }).map(sequence) },
      fc.tuple(fc.array(tie("node"), { minLength: 2, maxLength: 4 }), fc.nat()).map(([branches, pick]) => ({
        source: `(${branches.map(({ source }) => source).join("|")})`,
        text: (branches[pick % branches.length] as Example).text,
      })),
      fc.tuple(tie("node"), fc.constantFrom(...REPEATS)).map(([{ source, text }, [suffix, times]]) => ({
        source: `(?:${source})${suffix}`,
        text: text.repeat(times),
      })),
    ),
  })).node;

const literal = (ignoreCase: boolean, multiline: boolean) => {
  const breaks = examples([
    ["\n", "\n"],
    ["\n", "\r\n"],
    ["\r\n", "\n"],
  ]);
  const line = fc.tuple(multiline ? breaks : examples([[" ", " "]]), letters(ignoreCase)).map(sequence);
  return fc
    .tuple(letters(ignoreCase), fc.array(line, { maxLength: 2 }), fc.constantFrom("NFC", "NFD"))
    .map(([first, rest, form]) => {
      const { source, text } = sequence([first, ...rest]);
      return { source, text: ignoreCase ? text : text.normalize(form) };
    });
};

const probe = fc
  .record({ regex: fc.boolean(), ignoreCase: onceIn(3), multiline: onceIn(3), word: onceIn(5) })
  .chain((flags) =>
    fc.record({
      flags: fc.constant(flags),
      examples: fc.array((flags.regex ? regex : literal)(flags.ignoreCase, flags.multiline), {
        minLength: 1,
        maxLength: 3,
      }),
      /** Bytes before the text, which put it at the start, at the end or across the edge of a block. */
      lead: fc.oneof(
        {
          weight: 40,
          arbitrary: fc.oneof(fc.nat(9000), fc.integer({ min: 4070, max: 4100 }), fc.constant(0)),
        },
        fc.nat(3 << 20),
      ),
      form: fc.constantFrom("plain", "plain", "bom", "utf16"),
      filler: fc.constantFrom("~~~~~~~\n", "~"),
      tail: joined(fc.constantFrom(" ", "\n"), 0, 1),
    }),
  );

const saved = (text: string, form: string) =>
  form === "utf16" ? utf16(text) : form === "bom" ? `\uFEFF${text}` : text;

property(
  "the index never rules out a match",
  12,
  fc.array(probe, { maxLength: 30, size: "max" }),
  async (probes, discard) => {
    const filesOf = ({ examples, lead, filler, tail, form }: (typeof probes)[number], index: number) =>
      examples.map(({ text }, at) => [
        `p${index}/e${at}`,
        saved(`${"".padEnd(lead, filler)} ${text}${tail}`, form),
      ]);
    const root = discard(makeTree(Object.fromEntries(probes.flatMap(filesOf))));
    const repository = await library.openRepository({ root });
    try {
      await repository.ready();
      for (const [index, { flags, examples }] of probes.entries()) {
        const options: SearchOptions = { ...flags, pattern: examples.map(({ source }) => source) };
        const { engine } = await expectScansAnswer(repository, root, {
          ...options,
          max: 1000,
          context: index % 2,
        });
        expect(engine, JSON.stringify(options)).toBe("index");
        if (flags.word) continue;
        const { files } = await repository.search({ ...options, mode: "files" });
        expect(files, JSON.stringify(options)).toEqual(
          expect.arrayContaining(examples.map((_, at) => `p${index}/e${at}`)),
        );
      }
    } finally {
      await repository.close();
    }
  },
);
