/** The command's answers fit the agent host that runs it. */
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { cli, makeRepo, programs } from "../support/index.ts";

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
const lineNumbers = (text: string) =>
  [...text.matchAll(/^(?:a:| {2})(\d+): hit/gm)].map(([, line]) => Number(line));
const withRows = (count: number, more = {}) =>
  makeRepo({ a: `hit ${"語".repeat(60)}\n`.repeat(count), ...more });
const CLAUDE = { CLAUDECODE: "1" };

test.each([
  [CLAUDE, 10_000],
  [{ ...CLAUDE, BASH_MAX_OUTPUT_LENGTH: "5000" }, 5000],
  [{ CODEX_THREAD_ID: "1" }, 10_000],
])("under %j each cut page is below %i bytes, and the pages give every row once", (env, limit) => {
  const root = withRows(260);
  const seen: number[] = [];
  for (let offset: string | undefined = "0"; offset; ) {
    const { status, stdout } = cli(root, ["hit", "--offset", offset], { env });
    offset = /continue with --offset (\d+)/.exec(stdout)?.[1];
    expect(status).toBe(offset ? 3 : 0);
    if (offset) expect(Buffer.byteLength(stdout)).toBeLessThan(limit);
    seen.push(...lineNumbers(stdout));
  }
  expect(seen).toEqual(numbers(260));
});

test("a complete answer gets the larger room that Claude Code gives a success, unless settings lower it", () => {
  expect(cli(withRows(120), ["hit"], { env: CLAUDE }).status).toBe(0);
  const lowered = withRows(120, { ".claude/settings.json": '{"bashOutputMaxChars": 6000}' });
  expect(Buffer.byteLength(cli(lowered, ["hit"], { env: CLAUDE }).stdout)).toBeLessThan(6000);
});

test("a person, a program and a chosen size get the usual answer", () => {
  const root = withRows(260);
  expect(lineNumbers(cli(root, ["hit"]).stdout)).toHaveLength(200);
  expect(lineNumbers(cli(root, ["hit", "--max-output-bytes", "1M"], { env: CLAUDE }).stdout)).toHaveLength(
    200,
  );
  expect(JSON.parse(cli(root, ["hit", "--json"], { env: CLAUDE }).stdout).matches).toHaveLength(200);
});

test("a row too large by itself is cut short, and the offset still moves on", () => {
  const filler = `${"x".repeat(190)}\n`.repeat(100);
  const { stdout } = cli(makeRepo({ a: `${filler}hit\n${filler}hit\n${filler}` }), ["hit", "-C", "100"], {
    env: CLAUDE,
  });
  expect(stdout.length).toBeLessThan(10_000);
  expect(stdout).toMatch(/^a:101: hit$.*cut short.*--offset 1\n$/ms);
});

test("an inventory says from which line to read on", () => {
  const { status, stdout } = cli(withRows(260), ["--inventory", "--contents", "a"], { env: CLAUDE });
  expect(status).toBe(3);
  expect(stdout).toContain(`read on in a with --lines ${lineNumbers(stdout).length + 1}-`);
});

describe.runIf(process.platform === "linux")("in a shell of its own session, as hosts start it", () => {
  const root = withRows(260);
  const shell = (rest: string) =>
    spawnSync("setsid", ["-w", "bash", "-c", `node '${programs.cli}' hit ${rest}`], {
      cwd: root,
      env: { ...process.env, ...CLAUDE },
      encoding: "utf8",
    }).stdout;

  test("every form is sized for the model, and none for a pipe or a file", () => {
    const { matches, incomplete } = JSON.parse(shell("--json --max 250; true"));
    expect(matches.length).toBeLessThan(50);
    expect(incomplete.detail).toContain(`--offset ${matches.length}`);
    expect(lineNumbers(shell("| cat"))).toHaveLength(200);
    expect(lineNumbers(shell("a > out; cat out"))).toHaveLength(200);
  });
});
