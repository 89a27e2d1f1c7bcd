import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { RankOptions } from "../../src/index.ts";
import { cli, cliJson, library, makeRepo } from "../support/index.ts";
import { SAMPLE, sampleRepo } from "./sample.ts";

const root = sampleRepo();
const rank = (query: string, options: RankOptions = {}) => library.rank({ root, query, ...options });
const best = async (query: string, options: RankOptions = {}) => (await rank(query, options)).hits[0];
const filesOf = async (query: string, options: RankOptions = {}) =>
  (await rank(query, options)).hits.map(({ file }) => file);

describe("the best hit", () => {
  it("is the definition that a question's words describe, in any of their forms", async () => {
    expect(await best("how are failing requests retried")).toMatchObject({
      file: "src/net/client.py",
      startLine: 4,
      endLine: 7,
      symbol: { kind: "function", name: "send" },
      lines: expect.arrayContaining([
        { line: 5, text: "    # Retry a failed request, with exponential backoff." },
      ]),
    });
  });

  it("is the definition below a comment that matches", async () => {
    expect(await best("take off the price")).toMatchObject({
      startLine: 8,
      endLine: 11,
      symbol: { name: "Cart.redeem" },
    });
  });

  it.each(["SessionStore", "session_store", "SESSION_STORE", "sessionstore", "session-store"])(
    "for %s is its definition, not its uses",
    async (query) => {
      expect(await best(query)).toMatchObject({
        file: "src/session-store.ts",
        symbol: { name: "SessionStore" },
      });
    },
  );

  it("is a passage in a language with no definitions", async () => {
    const hit = await best("mailbox overflow");
    expect(hit).toMatchObject({ file: "src/queue.zig", startLine: 3, endLine: 3 });
    expect(hit).not.toHaveProperty("symbol");
  });

  it.each(["проверка пароля", "登录"])("is found for %s", async (query) => {
    expect(await best(query)).toMatchObject({ file: "src/i18n.rb" });
  });

  it.each([
    'Traceback (most recent call last):\n  File "C:\\app\\net\\codec.py", line 5, in decode\nIndexError',
    "IndexError\n    at decode (/srv/app/src/net/codec.py:5:12)",
  ])("is where a stack frame points: %j", async (trace) => {
    expect(await best(`A crash on an empty frame\n\n${trace}`)).toMatchObject({
      file: "src/net/codec.py",
      symbol: { name: "decode" },
    });
  });

  it("is a test or a page only when that is asked for", async () => {
    const [source] = await filesOf("exponential backoff");
    const [test] = await filesOf("test of exponential backoff");
    const [page] = await filesOf("docs on exponential backoff");
    expect([source, test, page]).toEqual(["src/net/client.py", "tests/test_client.py", "docs/network.md"]);
  });
});

it("gives each file once before any twice, and pages through one order", async () => {
  const { hits } = await rank("encode decode frame");
  expect(
    hits
      .map(({ file }) => file)
      .slice(0, 2)
      .sort(),
  ).toEqual(["src/disk/codec.py", "src/net/codec.py"]);
  expect(hits).toHaveLength(4);
  expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
  expect((await rank("encode decode frame", { offset: 1, max: 2 })).hits).toEqual(hits.slice(1, 3));
});

it("says that it is ranked, and why it may be empty", async () => {
  expect(await rank("cart")).toMatchObject({ incomplete: null, notices: [{ code: "ranked" }] });
  expect(await rank("xylophone")).toMatchObject({ hits: [], incomplete: null, notices: [] });
  expect((await rank("cart", { types: ["go"] })).notices).toMatchObject([{ code: "no-file-selected" }]);
});

it("keeps to paths, filters, denials and bounds", async () => {
  expect(await filesOf("backoff", { paths: ["docs"] })).toEqual(["docs/network.md"]);
  expect(await filesOf("backoff", { globs: ["*.py"], deny: ["client.py"] })).toEqual([
    "tests/test_client.py",
  ]);
  expect((await rank("backoff", { maxBytes: 100 })).incomplete?.bound).toBe("max-file-bytes");
  expect(await rank("backoff", { maxOutputBytes: 400 })).toMatchObject({
    hits: { length: 1 },
    incomplete: { bound: "max-output-bytes" },
  });
  await expect(rank("backoff", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
});

it.each([
  ["CRLF and a BOM", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("gives the same hits for files saved with %s", async (_, save) => {
  const saved = makeRepo(
    Object.fromEntries(Object.entries(SAMPLE).map(([path, text]) => [path, save(`${text}`)])),
  );
  const hitsIn = async (root: string) =>
    (await rank("retry a failed request", { root })).hits.map(({ score: _, ...hit }) => hit);
  expect(await hitsIn(saved)).toEqual(await hitsIn(root));
});

it.each([
  [{ query: "?!" }, "no word"],
  [{ query: "word ".repeat(14_000) }, "64 KiB"],
  [{}, "either a query or patternFile"],
])("refuses a query that cannot be ranked by (%#)", async (options, cause) => {
  await expect(library.rank({ root, ...options })).rejects.toMatchObject({
    code: "usage",
    message: expect.stringContaining(cause),
  });
});

it("takes a query of 64 KiB, even if most of that is one word", async () => {
  expect(await best(`coupon ${"f".repeat(64 * 1024 - 7)}`)).toMatchObject({ file: "src/cart.ts" });
});

describe("--rank", () => {
  it("prints each hit with its telling lines", () => {
    expect(cli(root, ["--rank", "coupon discount", "src"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /^src\/cart.ts:\d+-11 {2}\[method Cart.redeem\]\n( {2}\d+: .*\n)+notice: ranked .* not exhaustive\n$/,
      ),
    });
  });

  it("takes a report from a file, which is no hit itself, or from standard input", async () => {
    const [cwd, report] = [sampleRepo(), "Coupons\r\n\r\nThe discount is taken off the total twice.\r\n"];
    const { hits } = await rank(report, { root: cwd });
    expect(cliJson(cwd, ["--rank", "--pattern-file", "-"], { input: report }).json.hits).toEqual(hits);
    writeFileSync(join(cwd, "report.txt"), report);
    expect(cliJson(cwd, ["--rank", "--pattern-file", "report.txt"]).json.hits).toEqual(hits);
  });

  it("fits ten hits in about 2 KB, however long their lines", () => {
    const file = (at: number) => [
      `src/part${at}.js`,
      `function tick() {\n  timer(${"x, ".repeat(400)});\n}\n`,
    ];
    const { stdout } = cli(makeRepo(Object.fromEntries(Array.from({ length: 30 }, (_, at) => file(at)))), [
      "--rank",
      "tick timer",
    ]);
    expect(stdout.match(/^src/gm)).toHaveLength(10);
    expect(stdout.length).toBeLessThan(2048);
  });
});
