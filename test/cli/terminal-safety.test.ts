import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { cli, cliJson, makeRepo, onWindows } from "../support/index.ts";

const HOSTILE = "\x1b]0;title\x07\x1b[2J\r\x7f\u009b31m\u202e\u2028";
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028-\u202e]/u;

describe("contents", () => {
  const root = makeRepo({ a: `before${HOSTILE}x\n\thit ${HOSTILE}x\n` });

  it.each([
    ["hit", "-B1"],
    ["hit", "--vimgrep"],
    ["hit", "--json"],
    ["--inventory", "--contents", "a"],
  ])("cannot drive a terminal with %j", (...args) => {
    const { stdout } = cli(root, args);
    expect(stdout).toContain("hit");
    expect(stdout).not.toMatch(UNSAFE);
  });

  it("are escaped legibly in text, and exact in JSON", () => {
    expect(cli(root, ["hit"]).stdout).toContain(
      "a:2: \thit \\x1b]0;title\\x07\\x1b[2J\\r\\x7f\\x9b31m\\u202e\\u2028x\n",
    );
    expect(cliJson(root, ["hit"]).json.matches[0].text).toBe(`\thit ${HOSTILE}x`);
  });
});

describe.skipIf(onWindows)("names", () => {
  const name = `a\nforged:1: hit${HOSTILE}`;

  it.each([
    ["hit"],
    ["hit", "-l"],
    ["hit", "-c"],
    ["--files"],
    ["--inventory", "."],
    ["hit", "--max-bytes=1"],
    ["hit", `${name}!`],
  ])("cannot forge a row with %j", (...args) => {
    const { stdout, stderr } = cli(makeRepo({ [name]: "hit\n" }), args);
    expect(stdout + stderr).toContain("forged");
    expect(stdout + stderr).not.toMatch(/^forged/m);
    expect(stdout + stderr).not.toMatch(UNSAFE);
  });

  it("are exact for a program that splits them at NUL", () => {
    expect(cli(makeRepo({ [name]: "" }), ["--files", "-0"]).stdout).toBe(`${name}\0`);
  });

  it.runIf(process.platform === "linux")("give one row when they are not UTF-8", () => {
    const root = makeRepo();
    writeFileSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9)]), "hit\n");
    expect(cli(root, ["hit", "--vimgrep"]).stdout).toMatch(/^caf.+:1:1:hit\n$/);
  });
});
