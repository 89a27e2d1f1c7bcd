import { describe, expect, test } from "vitest";
import { makeRepo } from "../support/index.ts";
import { BINARY, find, found, placesOf, utf16 } from "./helpers.ts";

const latin1 = (text: string) => Buffer.from(text, "latin1");

describe("binary files", () => {
  test("a source file with one NUL in a string is text", async () => {
    expect(await found(makeRepo({ a: `${"// filler\n".repeat(30)}const s = "\0"; // hit\n` }))).toEqual([
      "a",
    ]);
  });

  test("are those whose first 8 KiB hold a NUL, and are 1% NUL or not UTF-8", async () => {
    const withNuls = (count: number) => `hit\n${"\0".repeat(count)}`.padEnd(1000, "x");
    const root = makeRepo({
      "binary-1%": withNuls(10),
      "binary-latin1": latin1(`${withNuls(1)}\xe9 `),
      "text-0.9%": withNuls(9),
      "text-cut-in-a-character": `${withNuls(1).padEnd(8191, "x")}€`,
      "text-late-nuls": `${"x".repeat(8192)}${"\0".repeat(4000)}\nhit\n`,
      "text-latin1": latin1("hit caf\xe9\n"),
    });
    const result = await find(root);
    expect(result.matches.map(({ file }) => file.slice(0, 4))).toEqual(["text", "text", "text", "text"]);
    expect(result).toMatchObject({ skipped: { binary: 2 }, incomplete: null });
  });

  test("are searched when named", async () => {
    const root = makeRepo({ blob: BINARY });
    expect(await found(root)).toEqual([]);
    expect(await found(root, { paths: ["blob"] })).toEqual(["blob"]);
  });
});

describe("a file as people save it", () => {
  const source = "hit é\nnothing\n  😀 hit\n";
  const crlf = source.replaceAll("\n", "\r\n");

  test.each([
    ["a BOM", `\uFEFF${source}`],
    ["CRLF", crlf],
    ["no final line ending", source.trimEnd()],
    ["UTF-16LE", utf16(crlf)],
    ["UTF-16BE", utf16(source, "be")],
  ])("with %s gives the rows of a clean one", async (_, saved) => {
    const [clean, variant] = [makeRepo({ a: source }), makeRepo({ a: saved })];
    for (const pattern of ["hit", "^hit", "hit$", "é\\n\\w+", "[^ ]+$"]) {
      const options = { pattern: pattern.replace("\\n", "\\r?\\n"), regex: true, context: 1 };
      const query = { ...options, multiline: pattern.includes("\\n") };
      const expected = (await find(clean, query)).matches;
      expect(expected).not.toEqual([]);
      expect((await find(variant, query)).matches, pattern).toEqual(expected);
    }
  });

  test("in UTF-16 keeps its line numbers past the first megabytes", async () => {
    const root = makeRepo({ a: utf16(`${"é😀 filler line\r\n".repeat(200_000)}hit\r\n`) });
    expect(placesOf(await find(root))).toEqual(["a:200001"]);
  });
});

describe("other encodings", () => {
  const root = makeRepo({ "a-latin1": latin1("caf\xe9 hit\n"), "b-utf16": utf16("café\n") });

  test("are searched as bytes, and shown as well-formed text", async () => {
    const [row] = (await find(root)).matches;
    expect(row).toMatchObject({ text: "caf\uFFFD hit", column: 6, submatches: [{ start: 5, end: 8 }] });
    expect(await found(root, { pattern: latin1("caf\xe9") })).toEqual(["a-latin1"]);
    expect(await found(root, { pattern: latin1("caf\xe8") })).toEqual([]);
  });

  test("are decoded when named, but a BOM wins", async () => {
    const { matches } = await find(root, { pattern: "café", encoding: "latin1" });
    expect(matches.map(({ text }) => text)).toEqual(["café hit", "café"]);
  });

  test("include UTF-16 with no BOM, which is otherwise binary", async () => {
    const bare = makeRepo({ a: Buffer.from("one\nhit\n", "utf16le") });
    expect(placesOf(await find(bare, { encoding: "utf-16le" }))).toEqual(["a:2"]);
  });

  test("explain an empty answer to a non-ASCII pattern", async () => {
    expect((await find(root, { pattern: "é hit" })).notices).toMatchObject([{ code: "other-encoding" }]);
  });

  test("need a known label", async () => {
    await expect(find(root, { encoding: "klingon" })).rejects.toMatchObject({ code: "usage" });
  });
});

describe.each(["café", "한글", "Việt"])("%s", (word) => {
  const root = makeRepo({ composed: `${word.normalize("NFC")}\n`, decomposed: `${word.normalize("NFD")}\n` });

  test.each(["NFC", "NFD"])("typed as %s matches both its forms", async (form) => {
    const pattern = word.normalize(form);
    for (const options of [
      { pattern },
      { pattern, word: true },
      { pattern: pattern.toUpperCase(), ignoreCase: true },
    ]) {
      expect(await found(root, options)).toEqual(["composed", "decomposed"]);
    }
  });
});

test("a regex that ignores case matches both forms of a letter", async () => {
  const root = makeRepo({ composed: "café\n", decomposed: "café\n".normalize("NFD"), plain: "cafe\n" });
  const options = { pattern: "^CAFÉ$", regex: true, ignoreCase: true };
  expect(await found(root, options)).toEqual(["composed", "decomposed"]);
});

test.each([{ pattern: ["foo$", "zzz\\r"] }, { pattern: "foo$\\r?\\nbar", multiline: true }])(
  "$ matches before CRLF although a CR is asked for: %j",
  async (options) => {
    const root = makeRepo({ crlf: "foo\r\nbar\r\n", lf: "foo\nbar\n" });
    expect(placesOf(await find(root, { ...options, regex: true }))).toEqual(["crlf:1", "lf:1"]);
  },
);
