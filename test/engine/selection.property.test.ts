/** What is selected beyond the matching lines, and which reading selects it, against ripgrep and grep. */
import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import fc from "fast-check";
import { expect } from "vitest";
import { matchingFlags } from "../../benches/tools/query.ts";
import type { SearchOptions } from "../../src/index.ts";
import { readingsOf } from "../../src/patterns/readings.ts";
import { expectScansAnswer, openReady } from "../index/helpers.ts";
import { library, makeTree } from "../support/index.ts";
import { onLinux, placesOf } from "./helpers.ts";
import { joined, property, sometimes } from "./property.ts";
import { query, text } from "./queries.ts";

const tree = fc.record({ a: text, b: text, c: text });
const ALL = { max: 100_000 };

function run(program: string, args: string[], cwd: string) {
  const env = { ...process.env, LC_ALL: "C" };
  const { status, stdout } = spawnSync(program, [...args, "a", "b", "c"], { cwd, env, encoding: "utf8" });
  return { status, lines: stdout.split("\n").slice(0, -1) };
}

property(
  "-v, -x, -o and the other modes give ripgrep's answer, by scan and by index",
  60,
  fc.tuple(
    tree,
    query.filter((it) => !it.multiline && !`${it.pattern}`.includes("\n")),
    fc.boolean(),
  ),
  async ([files, asked, wholeLine], discard) => {
    const root = discard(makeTree(files));
    const options = { ...asked, ...ALL, wholeLine, word: asked.word && !wholeLine };
    const flags = [...matchingFlags(options), ...(asked.regex ? [] : ["-F"]), ...(wholeLine ? ["-x"] : [])];
    const rg = (...args: string[]) => run(rgPath, ["--no-config", "-j1", ...flags, ...args], root).lines;
    const rows = async (more: Partial<SearchOptions>) =>
      (await library.search({ root, ...options, ...more })).matches.map(
        (it) => `${it.file}:${it.line}:${it.text}`,
      );

    expect(await rows({})).toEqual(rg("-n"));
    expect(await rows({ invert: true })).toEqual(rg("-nv"));
    expect(await rows({ onlyMatching: true })).toEqual(rg("-no"));
    const counted = await library.search({ root, ...options, mode: "count", onlyMatching: true });
    expect(counted.counts.map(({ file, count }) => `${file}:${count}`)).toEqual(rg("--count-matches"));
    const without = await library.search({ root, ...options, mode: "files-without-match" });
    expect(without.files).toEqual(rg("--files-without-match"));

    const repository = await openReady(root);
    for (const more of [{ invert: true }, { onlyMatching: true }, { mode: "files-without-match" }]) {
      await expectScansAnswer(repository, root, { ...options, ...more } as SearchOptions);
    }
    await repository.close();
  },
);

const PIECES = ["a", "b", "ab", ".", "*", "|", "(", ")", "+", "?", "[ab]", "{1}", " ", "^", "$"];
const ESCAPED = ["\\|", "\\(", "\\)", "\\+", "\\?", "\\.", "\\*", "\\{1,2\\}", "[]a]", "[\\a]", "\\w"];
const pattern = joined(fc.constantFrom(...PIECES, ...PIECES, ...ESCAPED), 1, 5);
const punctuated = joined(joined(fc.constantFrom(...PIECES), 0, 5), 0, 8, "\n");
const punctuatedTree = fc.record({ a: punctuated, b: punctuated, c: punctuated });

if (onLinux) {
  property(
    "a basic regex selects GNU grep's lines",
    300,
    fc.tuple(punctuatedTree, pattern),
    async ([files, pattern], discard) => {
      const root = discard(makeTree(files));
      const { status, lines } = run("grep", ["-nG", "-e", pattern], root);
      // POSIX leaves open what a repetition means that follows nothing.
      fc.pre(status !== 2 && !/(^|\^|\\[(|])\\[{+?]|\$[|)]/.test(pattern));
      const result = await library.search({ root, pattern, syntax: "basic" });
      expect(placesOf(result)).toEqual(lines.map((line) => line.split(":", 2).join(":")));
    },
  );
}

property(
  "the first reading that matches answers, on any page, and each other with further lines is named",
  300,
  fc.tuple(punctuatedTree, pattern, sometimes(fc.nat(3), 2), sometimes(fc.integer({ min: 1, max: 4 }), 2)),
  async ([files, pattern, offset = 0, max = 100], discard) => {
    const root = discard(makeTree(files));
    const each = await Promise.all(
      readingsOf([Buffer.from(pattern)], "auto", false).map(async (reading) => {
        const rows = await library.search({ root, pattern, syntax: reading.syntax }).then(placesOf, () => []);
        return { ...reading, rows };
      }),
    );
    const chosen = each.find(({ canAnswer, rows }) => canAnswer && rows.length > 0);
    const rows = chosen?.rows ?? [];
    const result = await library.search({
      root,
      pattern,
      syntax: "auto",
      offset,
      max,
      summary: true,
      timeoutMs: 60_000,
    });
    expect(placesOf(result)).toEqual(rows.slice(offset, offset + max));
    if (chosen) expect(result.pattern.syntax).toBe(chosen.syntax);
    // A loaded machine may take longer to count than is allowed for it.
    fc.pre(result.summary?.isExact === true);
    expect(result.summary?.rows).toBe(rows.length);
    const named = each.filter(
      (it) =>
        it.rows.some((row) => !rows.includes(row)) && (it.syntax !== "basic" || it.canAnswer || !chosen),
    );
    expect(result.notices.filter(({ code }) => code === "other-reading")).toHaveLength(named.length);
  },
);
