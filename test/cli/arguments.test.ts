import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { ALL_TABLES } from "../../src/cli/flags.ts";
import {
  cli,
  cliJson,
  makeRepo,
  onWindows,
  programs,
  runNodeAsync,
  scratchFolder,
} from "../support/index.ts";

const root = makeRepo({
  ".dot": "hit\n",
  "flags.txt": "--force\n-h\n--help\n--\ninit\n--json\n",
  "src/a.ts": "hit\nHIT\nh.t\n",
  "src/b.md": "hit\n",
});

const rows = (...args: string[]) =>
  cliJson(root, args).json.matches.map(({ file, line }: { file: string; line: number }) => `${file}:${line}`);

describe("patterns", () => {
  it.each([
    [["--pattern", "--force"], 1],
    [["--pattern", "-h"], 2],
    [["-e", "--help"], 3],
    [["--pattern=--force"], 1],
    [["--", "--force"], 1],
    [["init"], 5],
  ])("searches for %j", (args, line) => {
    expect(rows(...args)).toContain(`flags.txt:${line}`);
  });

  it("does not take a pattern for a flag", () => {
    expect(cli(root, ["-e", "--json"]).stdout).toContain("flags.txt:6: --json\n");
  });

  it("takes every positional as a path once a flag gives the pattern", () => {
    expect(rows("src/b.md", "-e", "hit", "-e", "init", "flags.txt")).toEqual(["flags.txt:5", "src/b.md:1"]);
  });

  it("gives each row once for overlapping targets", () => {
    expect(rows("hit", "--path", ".", "--path", "src")).toEqual([".dot:1", "src/a.ts:1", "src/b.md:1"]);
  });
});

describe("habits from ripgrep and grep", () => {
  it.each([
    [
      ["-rnHF", "--hidden", "--sort", "path", "hit"],
      [".dot:1", "src/a.ts:1", "src/b.md:1"],
    ],
    [
      ["-rnE", "^h\\.t|^HIT"],
      ["src/a.ts:2", "src/a.ts:3"],
    ],
    [["--pcre2", "^H.T"], ["src/a.ts:2"]],
    [["--include=*.md", "hit"], ["src/b.md:1"]],
    [["--exclude-dir", "src", "hit"], [".dot:1"]],
    [["--exclude=*.ts", "--no-hidden", "hit"], ["src/b.md:1"]],
    [["-i", "-S", "HIT"], ["src/a.ts:2"]],
    [
      ["-S", "-itts", "HIT"],
      ["src/a.ts:1", "src/a.ts:2"],
    ],
    [["-i", "-s", "HIT"], ["src/a.ts:2"]],
    [["--max-filesize", "1K", "HIT"], ["src/a.ts:2"]],
  ])("accepts %j", (args, expected) => {
    expect(rows(...args)).toEqual(expected);
  });
});

describe("bad usage", () => {
  it.each([
    [[], "a pattern is needed"],
    [[""], "the pattern is empty"],
    [["hit", "--ignorecase"], "unknown flag --ignorecase; the nearest is --ignore-case"],
    [["--jsno", "hit"], "the nearest is --json"],
    [["hit", "-t", "*.tsx"], "unknown file type *.tsx; try tsx, or select files with --glob"],
    [["hit", "-L"], "follows no symlink, but --path can name one; for the files with no match"],
    [["hit", "-count"], "the nearest is --count"],
    [["hit", "--zzz"], "the nearest is --"],
    [["hit", "-T", "golang"], "try go,"],
    [["hit", "--max"], "--max needs a value"],
    [["hit", "--max", "0"], "--max must be a whole number"],
    [["hit", "--max", "1e3"], "--max must be a whole number"],
    [["hit", "--max", "100001"], "ceiling of 100,000"],
    [["hit", "-l", "--max", "2000001"], "ceiling of 2,000,000"],
    [["hit", "--max-bytes", "5G"], "ceiling of 4 GiB"],
    [["hit", "--timeout", "600001"], "--timeout is above"],
    [["hit", "-C", "101"], "--context is above"],
    [["hit", "--regex=yes"], "--regex takes no value"],
    [["hit", "--color", "blue"], "--color must be"],
    [["hit", "--sort", "modified"], "by path"],
    [["hit", "-l", "-c"], "cannot be combined"],
    [["-e", "hit", "--pattern-file", ".dot"], "--pattern cannot be combined with --pattern-file"],
    [["--files", "-e", "hit"], "-e does not apply to --files"],
    [["hit", "--contents"], "--contents needs --inventory"],
    [["--inventory"], "at least one path"],
    [["--inventory", ".", "--max-entries", "20001"], "ceiling of 20,000"],
    [["--inventory", ".dot", "--lines", "9-3"], "--lines must be a range"],
  ])("exits 2 for %j", (args, message) => {
    expect(cli(root, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  it.each([["--s3cr3t"], ["--s3cr3t", "src"], ["-hs3cr3t"], ["-Ws3cr3t"], ["--regex", "(s3cr3t"]])(
    "does not echo what may be the pattern in %j",
    (...args) => {
      const { status, stdout, stderr } = cli(root, args);
      expect(status).toBe(2);
      expect(stdout + stderr).not.toContain("s3cr3t");
    },
  );

  it.each([
    [["--nope"], 2, "usage"],
    [["--regex", "("], 2, "bad-regex"],
    [["hit", "missing"], 1, "not-found"],
    [["hit", ".."], 1, "outside-boundary"],
  ])("reports %j as JSON on stdout", (args, status, code) => {
    const json = { error: { code, message: expect.any(String) } };
    expect(cliJson(root, args)).toMatchObject({ status, stderr: "", json });
  });
});

describe("about itself", () => {
  it("has help that names every flag, in lines of at most 80 columns", () => {
    const { status, stdout } = cli(root, ["--help"]);
    const flags = ALL_TABLES.flatMap((table) => Object.values(table).flatMap(({ flags }) => flags[0] ?? []));
    expect(status).toBe(0);
    expect(flags.filter((flag) => !stdout.includes(`${flag} `))).toEqual([]);
    expect(stdout).toMatch(/Definitions are read in JS, TS, Python/);
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  });

  it("shows its version and its file types", () => {
    expect(cli(root, ["--version"]).stdout).toBe(`repo-search ${version}\n`);
    expect(cli(root, ["--type-list"]).stdout).toMatch(/^rust: \*\.rs$/m);
  });
});

it.skipIf(onWindows)("answers when started through a symlink with a silent pipe as stdin", async () => {
  const link = join(scratchFolder(), "repo-search");
  symlinkSync(programs.cli, link);
  expect(await runNodeAsync([link, "-l", "HIT"], { cwd: root })).toMatchObject({
    status: 0,
    stdout: "src/a.ts\n",
  });
});
