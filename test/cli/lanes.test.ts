import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, cliJson, library, makeRepo, makeTree, onWindows, scratchFolder } from "../support/index.ts";

const root = makeRepo({
  "a.txt": "x => $(y)\ncafé\n",
  "crlf.txt": "one\r\ntwo\r\n",
  "lf.txt": "one\ntwo\n",
  "latin1.txt": Buffer.from("caf\xe8\n", "latin1"),
  "sub/ spaced.txt": "one\n",
});

const inTemp = (contents: string | Uint8Array) => join(makeTree({ lane: contents }), "lane");
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const withPatternFile = (contents: string | Uint8Array) =>
  cliJson(root, ["-l", "--pattern-file", inTemp(contents)]);

const SAVED_AS: [string, (text: string) => string | Uint8Array][] = [
  ["LF", (text) => `${text}\n`],
  ["no final line ending", (text) => text],
  ["CRLF", (text) => `${text}\n`.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\ufeff${text}\n`],
  ["UTF-16LE", (text) => utf16(`${text}\r\n`)],
  ["UTF-16BE", (text) => utf16(`${text}\r\n`).swap16()],
];

describe("a pattern file", () => {
  it.each(SAVED_AS)("gives the same pattern with %s", (_, save) => {
    const digest = createHash("sha256").update("café").digest("hex").slice(0, 16);
    expect(withPatternFile(save("café")).json).toMatchObject({
      pattern: { digest, bytes: 5 },
      files: ["a.txt"],
    });
  });

  it.each(["one\ntwo\n", "one\r\ntwo\r\n"])("matches either line ending with %j", (contents) => {
    expect(withPatternFile(contents).json.files).toEqual(["crlf.txt", "lf.txt"]);
  });

  it("loses exactly one final line ending, and says so when the other finds nothing", () => {
    const { pattern, files, notices } = withPatternFile("x =>\n\n").json;
    expect({ bytes: pattern.bytes, files }).toEqual({ bytes: 5, files: [] });
    expect(notices).toMatchObject([{ code: "trailing-blank-line" }]);
  });

  it("is not trimmed, and says so when that finds nothing", () => {
    const expected = { files: [], notices: [{ code: "trailing-white-space" }] };
    expect(withPatternFile("one \ntwo\n").json).toMatchObject(expected);
  });

  it("keeps bytes that are not UTF-8", () => {
    expect(withPatternFile(Buffer.from("caf\xe9", "latin1")).json.files).toEqual([]);
    expect(withPatternFile(Buffer.from("caf\xe8", "latin1")).json.files).toEqual(["latin1.txt"]);
  });

  it.each([
    ["nothing", ""],
    ["only a line ending", "\ufeff\r\n"],
    ["half a UTF-16 unit", utf16("one").subarray(0, 7)],
  ])("is refused when it holds %s", (_, contents) => {
    expect(withPatternFile(contents).status).toBe(2);
  });

  it.each([2 ** 24 + 1, 2 ** 26])("is refused at %i bytes", (size) => {
    const path = inTemp("");
    truncateSync(path, size);
    expect(cli(root, ["--pattern-file", path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("16 MiB"),
    });
  });

  it("can be standard input", () => {
    expect(cli(root, ["-l", "--pattern-file", "-"], { input: "=> $(y)\n" }).stdout).toBe("a.txt\n");
  });
});

describe("a paths file", () => {
  it.each(SAVED_AS)("gives the same targets with %s, merged with --path", (_, save) => {
    const path = inTemp(save("\nsub/ spaced.txt\n\nlf.txt"));
    const { json } = cliJson(root, ["--files", "--paths-file", path, "--path", "a.txt"]);
    expect(json.files).toEqual(["a.txt", "lf.txt", "sub/ spaced.txt"]);
  });

  it.each([
    ["no path", "\n\r\n"],
    ["NUL between paths", "a.txt\0lf.txt\0"],
    ["too many paths", "a.txt\n".repeat(100_001)],
  ])("exits 2 with %s", (_, input) => {
    expect(cli(root, ["one", "--paths-file", "-"], { input }).status).toBe(2);
  });

  it("cannot share standard input with a pattern file", () => {
    expect(cli(root, ["--pattern-file", "-", "--paths-file", "-"]).status).toBe(2);
  });

  it("names a missing path that came from standard input", () => {
    const run = cli(root, ["one", "--paths-file", "-"], { input: "a.txt\ngone.txt\n" });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("gone.txt") });
  });

  it.each([["one"], ["--files"], ["--inventory"], ["--inventory", "--json", "a.txt"]])(
    "is no way to read a file in the temp folder with %j",
    (...args) => {
      const { stdout, stderr } = cli(root, [...args, "--paths-file", inTemp("\ntoken=s3cr3t\n")]);
      expect(stdout + stderr).not.toContain("s3cr3t");
      expect(stdout + stderr).toContain("line 2 of the paths file");
    },
  );

  it("shows the missing paths of a real list in an inventory", () => {
    const { json } = cliJson(root, ["--inventory", "--paths-file", inTemp("a.txt\ngone.txt\n")]);
    expect(json.results[1]).toMatchObject({ path: "gone.txt", exists: false });
  });
});

describe("either lane", () => {
  it("is left out of its own search, in the library too", async () => {
    const tree = makeRepo({ a: "a\n", pattern: "a\n", paths: "a\n.\n" });
    const expected = { files: ["a"], skipped: { patternFile: 1, pathsFile: 1 } };
    const options = { root: tree, mode: "files", patternFile: "pattern", pathsFile: "paths" } as const;
    expect(cliJson(tree, ["-l", "--pattern-file", "pattern", "--paths-file", "paths"]).json).toMatchObject(
      expected,
    );
    expect(await library.search(options)).toMatchObject(expected);
  });

  it.each(["--pattern-file", "--paths-file"])("%s must be inside the boundary or the temp folder", (flag) => {
    const temp = scratchFolder();
    const args = [flag, inTemp("a.txt\n"), "a.txt"];
    const run = cliJson(root, args, { env: { TMPDIR: temp, TEMP: temp, TMP: temp } });
    expect(run).toMatchObject({ status: 1, json: { error: { code: "outside-boundary" } } });
  });

  it.skipIf(onWindows)("refuses a FIFO, a folder and a link that leads outside", () => {
    const tree = makeRepo({ "folder/": "" });
    execFileSync("mkfifo", [join(tree, "fifo")]);
    symlinkSync(inTemp("one\n"), join(tree, "link"));
    const env = { TMPDIR: scratchFolder() };
    const statuses = ["fifo", "folder", "link"].map(
      (name) => cli(tree, ["--pattern-file", name], { env }).status,
    );
    expect(statuses).toEqual([1, 1, 1]);
  });
});
