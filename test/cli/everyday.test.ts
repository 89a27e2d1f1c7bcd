import { describe, expect, it } from "vitest";
import { cli, cliJson, makeRepo, programs, runNodeAsync } from "../support/index.ts";

const numbered = Array.from({ length: 30 }, (_, at) => `line ${at + 1}\n`).join("");
const root = makeRepo({ "a.txt": "one hit\ntwo\n  hit hit\n", "b.md": "none\n", "n.txt": numbered });
const stdout = (...args: string[]) => cli(root, args).stdout;

describe("grep's exit codes", () => {
  it.each([
    [["hit"], 0],
    [["hit", "--max", "1"], 0],
    [["absent"], 1],
    [["absent", "-l"], 1],
    [["hit", "missing"], 2],
    [["-E", "("], 2],
    [["absent", "--max-bytes", "6"], 3],
    [["--files", "-g", "*.rs"], 1],
    [["--inventory", "a.txt", "missing"], 1],
  ])("for %j: %i", (args, status) => {
    expect(cli(root, ["-q", ...args])).toMatchObject({ status, stdout: "" });
    expect(cli(root, ["--exit-code", ...args]).status).toBe(status);
  });

  it("come with the rows under --exit-code", () => {
    expect(stdout("--exit-code", "two")).toContain("a.txt:2: two\n");
  });
});

describe("the shape of a row", () => {
  it.each([
    [["-rh", "hit"], "one hit\n  hit hit\n"],
    [["--no-filename", "-n", "two"], "2: two\n"],
    [["-N", "two"], "a.txt: two\n"],
    [["-hc", "hit"], "2\n"],
    [["-hn1", "line 2", "-m1"], "1- line 1\n2: line 2\n3- line 3\n"],
  ])("with %j", (args, rows) => {
    expect(stdout(...args)).toBe(rows);
  });

  it("takes -10 and -C=10 for context", () => {
    expect(stdout("-10", "line 15")).toBe(stdout("-C", "10", "line 15"));
    expect(stdout("-C=10", "line 15")).toContain("n.txt-25- line 25\n");
  });

  it("shows help for -h alone", () => {
    expect(stdout("-h")).toBe(stdout("--help"));
  });
});

it("accepts flags that cannot change the answer", () => {
  const flags = ["-j4", "--threads", "2", "--mmap", "--no-config", "--no-messages", "--line-buffered"];
  expect(cli(root, [...flags, "--binary-files=without-match", "hit"])).toEqual(cli(root, ["hit"]));
});

it.each([
  [["-rnz", "hit"], "unknown flag -z in argument 1"],
  [["--pre", "cat", "hit"], "unknown flag --pre in argument 1; repo-search runs no program"],
  [["hit", "-help"], "unknown flag -help; the nearest is --help"],
])("names the flag that it refuses in %j", (args, message) => {
  expect(cli(root, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

it("reads a range of lines that follows a path", () => {
  expect(stdout("--inventory", "n.txt:9-10", "a.txt:2")).toBe(
    "n.txt: file, 231 bytes, 30 lines\n  9: line 9\n  10: line 10\na.txt: file, 22 bytes, 3 lines\n  2: two\n",
  );
  expect(cliJson(root, ["--inventory", "n.txt:30-"]).json.results).toMatchObject([
    { path: "n.txt", firstLine: 30, contents: "line 30\n" },
  ]);
});

it("takes one pattern from each line of a file, which it does not search", () => {
  const listed = makeRepo({ list: "\uFEFFone\r\n\r\ntwo\r\n", a: "one\nzero\ntwo\nthree\n" });
  expect(cli(listed, ["-h", "-f", "list", "-e", "three"]).stdout).toBe("one\ntwo\nthree\n");
  expect(cli(listed, ["-hf", "-"], { input: "zero\n" }).stdout).toBe("zero\n");
});

it.each([
  [["*.md"], "Docs/Read.MD\nb.md\n"],
  [["docs/[q-s]*"], "Docs/Read.MD\n"],
  [["É*"], "été.txt\n"],
  [["*.{MD,txt}", "!B*"], "Docs/Read.MD\nété.txt\n"],
])("selects files in any case with --iglob %j", (globs, files) => {
  const mixed = makeRepo({ "Docs/Read.MD": "", "b.md": "", "été.txt": "" });
  expect(cli(mixed, ["--files", ...globs.map((glob) => `--iglob=${glob}`)]).stdout).toBe(files);
});

describe("input that is not named", () => {
  it("is refused, unless a path says what to search", () => {
    const stderr = expect.stringContaining("name - to search the input, or . for the folder");
    expect(cli(root, ["hit"], { input: "hit\n" })).toEqual({ status: 2, stdout: "", stderr });
    expect(cli(root, ["-l", "hit", "."], { input: "hit\n" })).toMatchObject({ status: 0, stdout: "a.txt\n" });
  });

  it("does not hold up the answer while it is silent", async () => {
    const { status, stdout } = await runNodeAsync([programs.cli, "two"], { cwd: root });
    expect(status).toBe(0);
    expect(stdout).toMatch(/a.txt:2: two\nnotice: searched the folder, not standard input/);
  });
});
