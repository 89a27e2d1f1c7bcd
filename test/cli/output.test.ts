import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { property } from "../engine/property.ts";
import { cli, cliJson, library, makeRepo, makeTree, onWindows } from "../support/index.ts";

const root = makeRepo({
  ".gitignore": "out\n",
  "a.txt": "one\ntest a test\nthree\ntest\n",
  "b.py": "def run():\n    return test\n",
  out: "test\n",
});
const HEADER = /^pattern 9f86d081884c7d65 \(4 bytes\), \d+ entries scanned\n/;
const afterHeader = (stdout: string) => stdout.slice(stdout.indexOf("\n") + 1);

describe("text", () => {
  it("is a header, rows, skip counts and what is missing", () => {
    const { status, stdout, stderr } = cli(root, ["test", "-m", "1"]);
    expect({ status, stderr }).toEqual({ status: 3, stderr: "" });
    expect(stdout).toMatch(HEADER);
    expect(afterHeader(stdout).split("\n")).toEqual([
      "a.txt:2: test a test",
      "b.py:2:     return test",
      "skipped: 1 ignored",
      "INCOMPLETE (max-count): 1 file had more than 1 matching line; raise --max-count [at a.txt]",
      "",
    ]);
  });

  it("says when nothing matches, and exits 0", () => {
    expect(cli(root, ["absent"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("\nno matches\n"),
    });
  });

  it("shows the further lines of a multi-line match once", () => {
    const tree = makeTree({ f: "a\nb a\nb\nc\n" });
    expect(afterHeader(cli(tree, ["a\nb", "-A1"]).stdout)).toBe("f:1: a\nf:2: b a\nf-3- b\nf-4- c\n");
  });

  const file = fc.array(fc.constantFrom("x", "x", "y", "hit"), { minLength: 1, maxLength: 25 });
  const sides = fc.tuple(fc.nat(3), fc.nat(3));
  property("merges context as ripgrep does", 25, fc.tuple(file, file, sides), ([a, b, [before, after]]) => {
    const cwd = makeTree({ a: a.join("\n"), b: `${b.join("\n")}\nhit\n` });
    const args = ["-n", "--sort", "path", "-B", `${before}`, "-A", `${after}`, "hit", "a", "b"];
    const expected = execFileSync(rgPath, args, { cwd, encoding: "utf8" }).replace(/^.[:-]\d+[:-]/gm, "$& ");
    expect(afterHeader(cli(cwd, args).stdout)).toBe(expected);
  });

  it("names the definition around a row", () => {
    expect(cli(root, ["test", "b.py", "--symbols"]).stdout).toContain("return test  [function run 1-2]\n");
  });

  // Only a race with the clock brings this about in the built product.

  it("groups rows and paints matches when asked", () => {
    const { stdout } = cli(root, ["test", "b.py", "--heading", "--color=always"]);
    expect(afterHeader(stdout)).toBe(
      "\x1b[35mb.py\x1b[0m\n\x1b[32m2\x1b[0m:     return \x1b[1;31mtest\x1b[0m\n",
    );
  });

  it("adds what was read with --stats", () => {
    expect(cli(root, ["test", "a.txt", "--stats"]).stdout).toMatch(
      /^stats: 2 returned, 1 file \(27 bytes\) read by scan/m,
    );
  });
});

describe("forms for other programs", () => {
  it.each([
    [["-l", "test"], "a.txt\nb.py\n"],
    [["-l0", "test"], "a.txt\0b.py\0"],
    [["-c", "test"], "a.txt:2\nb.py:1\n"],
    [["--files"], ".gitignore\na.txt\nb.py\n"],
    [["--vimgrep", "test"], "a.txt:2:1:test a test\na.txt:4:1:test\nb.py:2:12:    return test\n"],
    [["-l", "absent"], ""],
  ])("%j keeps stdout for rows", (args, stdout) => {
    expect(cli(root, args)).toEqual({
      status: 0,
      stdout,
      stderr: expect.stringContaining("skipped: 1 ignored"),
    });
  });

  it("lists thousands of files whole and in order", () => {
    const names = Array.from({ length: 2049 }, (_, at) => `é${at}`).sort();
    const tree = makeTree(Object.fromEntries(names.map((name) => [name, ""])));
    expect(cli(tree, ["--files"]).stdout).toBe(`${names.join("\n")}\n`);
  });

  it("puts the total and any bound on stderr", () => {
    expect(cli(root, ["-c", "test"]).stderr).toContain("total 3 in 2 files\n");
    expect(cli(root, ["-c", "test", "--max", "1"]).stderr).toContain("total 3 in 2 files\n");
    const stderr = expect.stringContaining("INCOMPLETE (max-results)");
    expect(cli(root, ["--files", "--max", "1"])).toEqual({ status: 3, stdout: ".gitignore\n", stderr });
  });

  it("gives the library's result as JSON", async () => {
    const result = await library.search({ root, pattern: "test", context: 1, symbols: true });
    const stats = { ...result.stats, ms: expect.any(Number) };
    expect(cliJson(root, ["test", "-C1", "--symbols"]).json).toEqual({ ...result, stats });
  });
});

describe("an inventory", () => {
  it("is a line for each path, with what it holds below", () => {
    const tree = makeTree({ "d/e/": "", "d/f": "1\r\n2\r\n3\r\n4\r\n" });
    expect(cli(tree, ["--inventory", "--lines", "2-3", "d", "d/f", "gone"])).toEqual({
      status: 0,
      stdout:
        "d: directory, 2 entries\n  e/\n  f\nd/f: file, 12 bytes, 4 lines\n  2: 2\n  3: 3\ngone: missing\n",
      stderr: "",
    });
  });

  it("does not let a glob or a range past the end pass for an answer", () => {
    expect(cli(root, ["--inventory", "--lines", "5-9", "*.txt", "a.txt:2", "a.txt"]).stdout).toBe(
      "*.txt: missing as written; a path is not a glob: use --files --glob\n" +
        "a.txt: file, 27 bytes, 4 lines\n  2: test a test\n" +
        "a.txt: file, 27 bytes, 4 lines, the range is past the end\n",
    );
  });

  it.skipIf(onWindows)("does not call a path missing when it could not look", () => {
    const tree = makeTree();
    symlinkSync("loop", join(tree, "loop"));
    expect(cli(tree, ["--inventory", "loop/a"])).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/^loop\/a: unreadable/),
    });
  });

  it("exits 3 and names what a bound held back", () => {
    const { status, json } = cliJson(root, [
      "--inventory",
      "--contents",
      "--max-content-bytes",
      "5",
      "a.txt",
    ]);
    expect(status).toBe(3);
    expect(json.results).toMatchObject([{ contents: "one\n", withheld: "max-content-bytes" }]);
    expect(json.incomplete).toMatchObject({ bound: "max-content-bytes", paths: ["a.txt"], also: [] });
    expect(json.incomplete.detail).toContain("--lines");
  });
});

it("marks the gap between a long multi-line match that is cut and the context after it", () => {
  const long = makeRepo({ a: `open\n${"a filler line\n".repeat(100)}close\nafter\n` });
  const { stdout } = cli(long, ["-UE", "(?s)open.*close", "-A1"]);
  expect(stdout).toMatch(/…\n--\na-103- after\n$/);
});
