/** The WASI build against the native one, on the same trees. */
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, it } from "vitest";
import { installWasiAlone } from "../../scripts/release/wasi-alone.ts";
import { git, library, makeRepo, makeTree, programs, projectRoot, scratchFolder } from "../support/index.ts";
import { output, run } from "./support/run.ts";

const dist = installWasiAlone(scratchFolder());
const wasi: typeof library = createRequire(import.meta.url)(join(dist, "index.cjs"));
const ctl = ["node", join(dist, "repo-search-ctl.cjs")];

const outside = makeTree({ "secret.txt": "needle outside\n" });
const root = makeRepo({
  ".gitignore": "*.log\nbuild/\n",
  "src/store.ts": "export class Store {\n  open() {\n    return 'needle';\n  }\n}\nnew Store().open();\n",
  "src/é/naïve.py": "def find():\r\n    return 'NEEDLE é'\r\n",
  "utf16.txt": Buffer.from("\ufeffa needle\n", "utf16le"),
  "binary.bin": "needle\0",
  "large.txt": `${"hay hay hay\n".repeat(1_000_000)}needle\n`,
  "ignored.log": "needle\n",
  "tracked.log": "needle\n",
  "build/out.txt": "needle\n",
  "pattern.txt": "needle\n",
  ...Object.fromEntries(
    Array.from({ length: 600 }, (_, at) => [`many/${"n".repeat(at % 90)}${at}`, "needle\n"]),
  ),
});
git(root, "add", "--force", "tracked.log");
writeFileSync(Buffer.from(`${root}/latin-\xe9.txt`, "latin1"), "needle\n");
symlinkSync(outside, join(root, "link"));
symlinkSync("src", join(root, "inner"));
execFileSync("mkfifo", [join(root, "fifo")]);

/** The result but for its statistics, or the error. */
async function outcome(api: typeof library, call: string, options: object) {
  try {
    const { stats: _, ...result } = await Reflect.get(api, call)({ root, ...options });
    return result;
  } catch (error) {
    const { code, message } = error as { code: string; message: string };
    return { code, message };
  }
}

it.each([
  ["search", { pattern: "needle", max: 1000 }],
  [
    "searchSync",
    { pattern: "ne+dle.*É?", regex: true, ignoreCase: true, symbols: true, context: 1, paths: ["src"] },
  ],
  ["search", { patternFile: "pattern.txt", mode: "count", noIgnore: true, deny: ["many/"] }],
  ["search", { pattern: "needle", paths: ["inner/store.ts", "src/é/../store.ts"] }],
  ["search", { pattern: "needle", root: join(root, "src"), types: ["py"], smartCase: true }],
  ["search", { pattern: "needle", paths: ["link/secret.txt"] }],
  ["search", { pattern: "needle", paths: ["nowhere"] }],
  ["search", { pattern: "needle", types: ["typescrpt"] }],
  ["search", { pattern: "(", regex: true }],
  [
    "search",
    { pattern: "fn \\w+", regex: true, symbols: true, root: projectRoot, paths: ["crates"], max: 5000 },
  ],
  ["files", {}],
  ["files", { fuzzy: "stor" }],
  ["definitions", { name: "Store.open" }],
  ["outline", { paths: ["src/store.ts"] }],
  ["uses", { name: "Store" }],
  ["rank", { query: "open the store" }],
  ["inventory", { paths: [".", "utf16.txt", "link", "inner", "fifo", "nowhere"], contents: true }],
])("answers %s %j as the native build does", async (call, options) => {
  expect(await outcome(wasi, call, options)).toEqual(await outcome(library, call, options));
});

it("answers many calls at once, a blocking one among them, and leaves no file open", async () => {
  const options = { root, pattern: "needle", paths: ["src"] };
  const calls = () => Promise.all(Array.from({ length: 12 }, () => wasi.search(options)));
  const first = calls();
  const { matches } = wasi.searchSync(options);
  for (const result of await first) expect(result).toMatchObject({ matches, stats: { engine: "wasi-scan" } });
  const open = () => readdirSync("/proc/self/fd").length;
  const before = open();
  await calls();
  expect(open()).toBeLessThanOrEqual(before);
});

it("streams, stops at a signal or a timeout, and goes on working", async () => {
  const rows = [];
  for await (const row of wasi.stream({ root, pattern: "needle" })) rows.push(row);
  expect(rows).toEqual(library.searchSync({ root, pattern: "needle", max: 1000 }).matches);

  const slow = { root, pattern: "(\\w+ ){3}x|\\w{9}", regex: true };
  await expect(wasi.search({ ...slow, signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
    code: "aborted",
  });
  expect((await wasi.search({ ...slow, timeoutMs: 1 })).incomplete?.bound).toBe("timeout");
});

it("fails rather than follow a link that has taken a folder's place", async () => {
  const names = Array.from({ length: 200 }, (_, at) => `${at}.txt`);
  const own = makeRepo(Object.fromEntries(names.map((name) => [`d/${name}`, "needle\n"])));
  const other = makeTree(Object.fromEntries(names.map((name) => [name, "needle outside\n"])));
  const rows = wasi.stream({ root: own, pattern: "needle" });
  await rows.next();
  renameSync(join(own, "d"), join(own, "moved"));
  symlinkSync(other, join(own, "d"));
  const texts = new Set<string>();
  await (async () => {
    for await (const { text } of rows) texts.add(text);
  })().catch((error) => expect(error.code).toBe("io"));
  expect([...texts]).not.toContain("needle outside");
});

it("opens a repository that scans, and says so", async () => {
  await using repository = await wasi.openRepository({ root });
  await repository.ready();
  expect(repository.status()).toMatchObject({ health: "failed", reason: expect.stringContaining("WASI") });
  expect((await repository.search({ pattern: "needle", paths: ["src"] })).matches).toHaveLength(1);
});

it("runs the command and the doctor, and refuses the index host", async () => {
  const args = ["needle", "src", "--symbols", "--vimgrep"];
  expect(await run(["node", join(dist, "repo-search.cjs"), ...args], root)).toEqual(
    await run(["node", programs.cli, ...args], root),
  );
  expect(await output([...ctl, "doctor"], root)).toMatch(/WASI.*is missing/s);
  for (const action of ["start", "serve"]) {
    const { status, stderr } = await run([...ctl, "index", action], root);
    expect([status, stderr]).toEqual([1, expect.stringContaining("cannot run on the WASI build")]);
  }
});
