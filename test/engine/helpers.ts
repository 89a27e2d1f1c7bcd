import { chmodSync, cpSync } from "node:fs";
import { dirname, join } from "node:path";
import type { FilesOptions, MatchesResult, SearchOptions } from "../../src/index.ts";
import { library, programs, runNode, scratchFolder, type Tree, writeTree } from "../support/index.ts";

export const onLinux = process.platform === "linux";

/** A tree in which each of these files holds `hit`. */
export const hits = (...paths: string[]): Tree => Object.fromEntries(paths.map((path) => [path, "hit\n"]));

export const numbered = (count: number, name: (padded: string, index: number) => string) =>
  Array.from({ length: count }, (_, index) => name(String(index).padStart(String(count).length, "0"), index));

/** Searches for `hit`, unless the options name another pattern. */
export const find = (root: string, options: SearchOptions<"matches"> = {}) =>
  library.search({ root, pattern: "hit", ...options });

export const filesOf = (result: MatchesResult) => result.matches.map(({ file }) => file);

export const placesOf = (result: MatchesResult) => result.matches.map(({ file, line }) => `${file}:${line}`);

/** The file of each row. */
export const found = async (root: string, options?: SearchOptions<"matches">) =>
  filesOf(await find(root, options));

export const listed = async (root: string, options: FilesOptions = {}) =>
  (await library.files({ root, ...options })).files;

export const utf16 = (text: string, order: "le" | "be" = "le") => {
  const bytes = Buffer.from(`\uFEFF${text}`, "utf16le");
  return order === "le" ? bytes : bytes.swap16();
};

export const BINARY = Buffer.from("hit\n\0\0\0\0\xff\xfe\0\0", "latin1");

/** Random text keeps this regex out of any automaton's cache, so a search of `slowText` would take minutes. */
export const SLOW_REGEX = "[ab]*a[ab]{400}[^ab]{2}";

export function slowText(lineLength: number): Buffer {
  const byteAt = (at: number) => ((at + 1) % lineLength === 0 ? "\n" : Math.sin(at * at) > 0 ? "a" : "b");
  return Buffer.alloc(32 << 20, Array.from({ length: 1 << 20 }, (_, at) => byteAt(at)).join(""));
}

/** Runs the CLI with `--json` as a user whom permissions bind, which root is not. */
export function cliAsOrdinaryUser(cwd: string, args: string[]) {
  // That user may not be able to read the checkout, so it runs a copy.
  const home = scratchFolder();
  cpSync(dirname(programs.cli), home, { recursive: true });
  writeTree(home, { "drop-root.cjs": "if (process.getuid() === 0) process.setuid(65534);" });
  for (const folder of [home, cwd]) chmodSync(folder, 0o755);
  const argv = ["--require", join(home, "drop-root.cjs"), join(home, "repo-search.cjs"), "--json", ...args];
  const run = runNode(argv, { cwd, env: { HOME: home, XDG_RUNTIME_DIR: home } });
  return { status: run.status, json: JSON.parse(run.stdout) };
}
