import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { library, makeTree } from "../support/index.ts";
import { SAVED_AS } from "../symbols/saved.ts";
import { SAMPLES } from "./samples.ts";

const sourceOf = (sample: string) => sample.replace(/ +⇒.*/g, "");

describe.each(Object.entries(SAMPLES))("%s", (file, sample) => {
  const expected = sample.split("\n").flatMap(
    (line, at) =>
      line
        .split("⇒ ")[1]
        ?.split("; ")
        .map((it) => `${at + 1}: ${it}`) ?? [],
  );

  test.each(Object.entries(SAVED_AS))("has its outline when saved as %s", async (_, save) => {
    const { definitions, notices } = await library.outline({
      root: makeTree({ [file]: save(sourceOf(sample)) }),
      paths: [file],
    });
    expect(definitions.map((it) => `${it.startLine}: ${it.kind} ${it.name} ${it.endLine}`)).toEqual(expected);
    expect(notices).toEqual([]);
  });

  test("gives each definition of its outline by name, whole", async () => {
    const root = makeTree({ [file]: sourceOf(sample) });
    const { definitions } = await library.outline({ root, paths: [file] });
    for (const entry of definitions.filter(({ kind }) => kind !== "extension")) {
      const name = entry.name.replace(/^\w+\((\w+)\)$/, "$1");
      const found = (await library.definitions({ root, name })).definitions.find(
        (it) => it.name === entry.name,
      );
      expect(found, name).toMatchObject({
        kind: entry.kind,
        startLine: entry.startLine,
        endLine: entry.endLine,
      });
      const lines = sourceOf(sample).split("\n");
      expect(found?.text).toBe(lines.slice((found?.textLine ?? 0) - 1, entry.endLine).join("\n"));
    }
  });

  test("answers for any text that an edit leaves", async () => {
    const source = sourceOf(sample);
    const place = fc.nat(source.length);
    const edit = fc.tuple(
      place,
      place,
      fc.constantFrom("", "{", "(", '"', "/*", "\n", "é", "=", "\\", "#", "<"),
    );
    const property = fc.asyncProperty(edit, async ([from, to, inserted]) => {
      const text = source.slice(0, from) + inserted + source.slice(to);
      const root = makeTree({ [file]: text });
      const { definitions } = await library.outline({ root, paths: [file] });
      for (const { startLine, endLine } of definitions) {
        expect(startLine).toBeLessThanOrEqual(endLine);
        expect(endLine).toBeLessThanOrEqual(text.split("\n").length);
      }
      const rows = await library.search({ root, pattern: "open", word: true, symbols: true });
      expect((await library.uses({ root, name: "open" })).total).toBeGreaterThanOrEqual(
        Math.min(rows.matches.length, 1) - Number(text.includes("$open")),
      );
      await library.definitions({ root, name: "Store" });
    });
    await fc.assert(property, {
      seed: Number(process.env.PROPERTY_SEED ?? 1),
      numRuns: Number(process.env.PROPERTY_RUNS ?? 20),
    });
  });
});

test("Markdown's outline is its headings, each with its section", async () => {
  const text =
    "---\ntitle: a\n---\n# Guide\n\n```sh\n# no heading\n```\n## Install ##\ntext\n\nC#\n--\n# Next\n";
  const { definitions } = await library.outline({ root: makeTree({ "a.md": text }), paths: ["a.md"] });
  expect(definitions.map((it) => [it.name, it.depth, it.startLine, it.endLine])).toEqual([
    ["Guide", 0, 4, 13],
    ["Install", 1, 9, 10],
    ["C#", 1, 12, 13],
    ["Next", 0, 14, 14],
  ]);
});

test.each([
  [
    "a.ts",
    "async function open(\n  name: string, // of the file\n): Promise<{ id: 1 }> {\n}",
    "async function open(name: string): Promise<{ id: 1 }>",
  ],
  ["a.ts", "export const open = (name: string) => {\n};", "export const open = (name: string) =>"],
  ["a.ts", "const table = {\n  a: 1,\n};", "const table = {"],
  ["a.go", "func (s *Store) Open(v interface{}) error {\n}", "func (s *Store) Open(v interface{}) error"],
  ["a.py", "@cache\ndef open(a={}):  # why\n  pass", "def open(a={})"],
  ["a.c", "static int\nopen(void)\n{\n}", "static int open(void)"],
  ["a.js", 'it("opens", () => {\n});', 'it("opens")'],
])("a signature in %s is its head on one line: %j", async (file, text, signature) => {
  const { definitions } = await library.outline({ root: makeTree({ [file]: text }), paths: [file] });
  expect(definitions[0]?.signature).toBe(signature);
});

test.each([
  [
    "a.ts",
    "x();\n// unrelated\n\n/** Reads src/*.ts.\n */\n// eslint-disable-next-line\nfunction open() {}",
    4,
  ],
  ["a.rs", "//! The crate.\n/// Opens.\n#[inline]\nfn open() {}", 2],
  ["a.c", "int other; /* its own */\nint open;", 2],
  ["a.sh", "#!/bin/sh\n# Opens.\nopen() { :; }", 2],
])("the text of a definition in %s starts at its own comment", async (file, text, textLine) => {
  const { definitions } = await library.definitions({ root: makeTree({ [file]: text }), name: "open" });
  expect(definitions).toMatchObject([
    {
      textLine,
      text: text
        .split("\n")
        .slice(textLine - 1)
        .join("\n"),
    },
  ]);
});

test.each(["cs", "rb", "php", "kt", "swift", "sh"])(
  "contrived text in a .%s file is answered, not endlessly parsed",
  async (extension) => {
    const root = makeTree({ [`a.${extension}`]: `<?php ${"x=>(".repeat(20_000)}` });
    expect((await library.outline({ root, paths: ["."] })).incomplete).toBeNull();
  },
);
