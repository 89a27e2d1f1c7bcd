/** The command prints rows as they are found. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { matchRenderer, renderMatches } from "../../src/output/matches.ts";
import { PLAIN } from "../../src/output/style.ts";
import { cli, library, makeRepo, onWine, programs, runNode } from "../support/index.ts";

/** Beside the others, as a thread may take a later folder while the first is being listed. */
const LAST = "d/z.txt";
const makeLarge = () =>
  makeRepo({
    ...Object.fromEntries(
      Array.from({ length: 300 }, (_, at) => [`d/${at}.txt`, `hit ${"x".repeat(190)}\n`.repeat(300)]),
    ),
    [LAST]: "hit early\n",
  });

function start(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [programs.cli, "hit", ".", "--max=100000", ...args], { cwd });
  return { child, closed: once(child, "close"), stderr: text(child.stderr) };
}

it.skipIf(onWine)("prints rows before the search has reached the last file", async () => {
  const cwd = makeLarge();
  const { child, closed } = start(cwd, "--vimgrep");
  await once(child.stdout, "readable");
  writeFileSync(join(cwd, LAST), "hit late\n");
  const printed = await text(child.stdout);
  expect(printed.endsWith(`${LAST}:1:1:hit late\n`)).toBe(true);
  expect(printed.split("\n")).toHaveLength(300 * 300 + 2);
  expect(await closed).toEqual([0, null]);
});

it.skipIf(onWine)("ends quietly when the reader leaves", async () => {
  const { child, closed, stderr } = start(makeLarge(), "--vimgrep");
  await once(child.stdout, "readable");
  child.stdout.destroy();
  expect(await closed).toEqual([0, null]);
  expect(await stderr).toBe("");
});

it("puts the count of entries after the rows of a slow search, and changes nothing else", () => {
  const cwd = makeLarge();
  const args = ["-e", "hit", "-e", "other", ".", "--max=80000", "-A1", "--heading", "--no-summary"];
  const withClock = (now: string) => {
    const script = `let at = 0; Date.now = () => ${now}; require(process.argv[1])`;
    return runNode(["-e", script, "--", programs.cli, ...args], { cwd });
  };
  const [quick, slow] = [withClock("0"), withClock("at += 200")];
  const [, pattern, scanned] = /^(pattern .*), (\d+ entries scanned)\n/.exec(quick.stdout) ?? [];
  expect(slow.stdout.slice(0, slow.stdout.indexOf("\n"))).toBe(pattern);
  const rejoined = slow.stdout
    .replace(`\n${scanned}\nINCOMPLETE`, "\nINCOMPLETE")
    .replace("\n", `, ${scanned}\n`);
  expect(rejoined === quick.stdout).toBe(true);
  expect([slow.status, quick.status, cli(cwd, ["-q", "hit", "."]).stdout]).toEqual([3, 3, ""]);
});

it.each([0, 2])("renders the same wherever the rows are split, with %i lines of context", (context) => {
  const root = makeRepo({ a: "a\nb\na\nb a\nb\n-\n-\n-\n-\n-\na\nb\n", b: "a\nb\n" });
  const { matches } = library.searchSync({ root, pattern: "a\nb", context });
  const style = { palette: PLAIN, grouped: true };
  let whole = "";
  renderMatches(matches, style, (piece) => (whole += piece));
  for (let at = 0; at <= matches.length; at++) {
    let parts = "";
    const render = matchRenderer(context > 0, style, (piece) => (parts += piece));
    render(matches.slice(0, at), false);
    render(matches.slice(at), true);
    expect(parts).toBe(whole);
  }
});
