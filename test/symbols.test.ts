import { describe, expect, test } from "vitest";
import type { Match } from "../src/index.ts";
import { cli, library, makeTree, programs, runNode } from "./support/index.ts";
import { SAMPLES } from "./symbols/samples.ts";
import { SAVED_AS } from "./symbols/saved.ts";

const show = ({ symbol }: Match) =>
  symbol ? `${symbol.kind} ${symbol.name} ${symbol.startLine}-${symbol.endLine}` : "none";

async function rows(file: string, contents: string | Uint8Array, pattern: string) {
  const root = makeTree({ [file]: contents });
  const { matches, incomplete } = await library.search({ root, pattern, regex: true, symbols: true });
  expect(incomplete).toBeNull();
  return matches;
}

/** The symbol of each line that holds `hit`. */
const hits = async (file: string, contents: string | Uint8Array) =>
  (await rows(file, contents, "hit")).map(show);

describe.each(Object.entries(SAMPLES))("%s", (file, sample) => {
  const source = sample.replace(/ +⇒.*/g, "");
  const expected = sample.split("\n").flatMap((text, index) => {
    const symbol = text.split("⇒ ")[1];
    return symbol ? [{ line: index + 1, symbol }] : [];
  });

  test.each(Object.entries(SAVED_AS))("saved as %s", async (_, save) => {
    const found = (await rows(file, save(source), "\\S"))
      .filter((row) => expected.some(({ line }) => line === row.line))
      .map((row) => ({ line: row.line, symbol: show(row) }));
    expect(found).toEqual(expected);
  });
});

describe("the place of the match in its line", () => {
  test("picks among the definitions on one line", async () => {
    const line = "class A { one() { a } two() { hit } three() {} }";
    expect(await hits("a.js", line)).toEqual(["method A.two 1-1"]);
  });

  test("counts indentation as the code after it", async () => {
    const found = await rows("a.py", "class A:\n    def f(self):\n        pass\n", "^ +def");
    expect(found.map(show)).toEqual(["method A.f 2-3"]);
  });

  test("counts a comment on the last line as part of the definition", async () => {
    expect(await hits("a.py", "class A:\n  def f(self):\n    pass  # hit\n")).toEqual(["method A.f 2-3"]);
    expect(await hits("a.ts", "const f = () => {\n}; // hit\n// hit\n")).toEqual(["function f 1-2", "none"]);
  });

  test("is kept by bytes that are not UTF-8", async () => {
    const source = Buffer.from('// caf\xe9\nvoid f(void) { g("\xe9\xe9", hit); }\n', "latin1");
    expect(await hits("a.c", source)).toEqual(["function f 2-2"]);
  });
});

describe("no guess", () => {
  test("in a file of another language", async () => {
    expect(await hits("a.ex", "def open do\n  hit\nend\n")).toEqual(["none"]);
  });

  test("in the input of a Rust macro", async () => {
    const source = "fn f() {\n  quote!(impl A { fn g() { hit } });\n}\n";
    expect(await hits("a.rs", source)).toEqual(["function f 1-3"]);
  });

  test("in a definition whose head is broken", async () => {
    const source = "function a(b c) { hit }\nfunction d() { hit }\n";
    expect(await hits("a.ts", source)).toEqual(["none", "function d 2-2"]);
  });

  test("in a definition that never closes, though those around it keep theirs", async () => {
    const go = "func a() { hit }\n\nfunc b() {\n\tif hit {\n}\n\nfunc c() { hit }\n";
    expect(await hits("a.go", go)).toEqual(["function a 1-1", "none", "function c 7-7"]);
    const python = "def a(:\n  hit\n\ndef b():\n  hit\n";
    expect(await hits("a.py", python)).toEqual(["none", "function b 4-5"]);
  });
});

describe("extreme files", () => {
  test("a minified bundle", async () => {
    const bundle = Array.from({ length: 50_000 }, (_, n) => `function f${n}(a){return a/${n}}`).join("");
    expect(await hits("a.js", `!function(){${bundle}function last(){hit}}()`)).toEqual(["function last 1-1"]);
  });

  test.each([3, 40])("a union of 6,000 members of %i characters", async (length) => {
    const members = Array.from({ length: 6000 }, (_, n) => `  | "hit${`${n}`.padStart(length, "x")}"\n`);
    const root = makeTree({ "a.ts": `export type Icon<T = 1> =\n${members.join("")}` });
    const { matches } = await library.search({ root, pattern: "hit", symbols: true, max: 6000 });
    expect(matches.map(show)).toEqual(members.map(() => "type Icon 1-6001"));
  });

  test("a generated header", async () => {
    const source = `${"#define REGISTER 0x1\n".repeat(500_000)}static int last(void) { hit; }\n`;
    expect(await hits("a.h", source)).toEqual(["function last 500001-500001"]);
  });

  test.each(["{", "(", "`${", "<a>{", "function f(){"])("%s nested 10,000 deep", async (opening) => {
    const source = `x = ${opening.repeat(10_000)}\nhit\n${"}".repeat(10_000)}`;
    expect(await hits("a.tsx", source)).toEqual(["none"]);
  });

  test("f-strings nested 100,000 deep", async () => {
    const source = `def a():\n  hit = ${'f"{'.repeat(100_000)}\n\ndef b():\n  hit\n`;
    expect(await hits("a.py", source)).toEqual(["none", "function b 4-5"]);
  });

  test("text from which the parser recovers in quadratic memory", () => {
    const root = makeTree({ "a.c": `${"x=>".repeat(1500)}hit` });
    const script = `const { matches } = require(process.argv[1]).searchSync({ pattern: "hit", symbols: true });
      console.log(JSON.stringify({ rows: matches.length, kib: process.resourceUsage().maxRSS }));`;
    const used = JSON.parse(runNode(["-e", script, programs.library], { cwd: root }).stdout);
    expect(used.rows).toBe(1);
    expect(used.kib).toBeLessThan(400 * 1024);
  });
});

test("rows have a symbol only when asked", async () => {
  const root = makeTree({ "a.py": "def connect():\n    hit\n" });
  expect((await library.search({ root, pattern: "hit" })).matches[0]).not.toHaveProperty("symbol");
  expect(cli(root, ["hit"]).stdout).not.toContain("connect");
  expect(cli(root, ["hit", "--symbols"]).stdout).toContain("connect");
});
