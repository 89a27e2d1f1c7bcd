/** Work ends with its call, however slow it is. The slow searches here would take minutes. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { find, hits, onLinux, SLOW_REGEX, slowText, utf16 } from "../engine/helpers.ts";
import { cliJson, library, makeRepo, programs } from "../support/index.ts";
import { inChild, keepRunning, TIME_LIMIT } from "./child.ts";

const slow = makeRepo({ line: slowText(Number.POSITIVE_INFINITY).subarray(0, 3 << 20), ...hits("z") });
const endless = { root: slow, pattern: `${SLOW_REGEX}|[ab]*b[ab]{900}c`, regex: true, timeoutMs: 600_000 };
const many = { ...endless, root: makeRepo({ lines: slowText(4096), more: slowText(4096) }) };

const inWorker = (call: string) => `
  const worker = new (require("node:worker_threads").Worker)(
    'require(' + JSON.stringify(process.argv[1]) + ').${call}(' + process.argv[2] + ')', { eval: true });
  setTimeout(() => worker.terminate(), 300);`;

test.each([
  ["process.exit()", "search(options); setTimeout(() => process.exit(), 100);"],
  ["an uncaught error", "search(options); setTimeout(() => { throw 0; }, 100);"],
  ["worker.terminate()", inWorker("search")],
  ["worker.terminate() in searchSync", inWorker("searchSync")],
])("%s does not wait for a search", { timeout: 20_000 }, async (_, script) => {
  const prelude = "const { search } = require(process.argv[1]), options = JSON.parse(process.argv[2]);";
  const args = ["-e", prelude + script, programs.library, JSON.stringify(many)];
  const child = spawn(process.execPath, args, { stdio: "ignore", timeout: 15_000, killSignal: "SIGKILL" });
  const [, signal] = await once(child, "exit");
  expect(signal).toBeNull();
});

test.runIf(onLinux)(
  "calls that time out leave no work behind, and threads and memory have a ceiling",
  async () => {
    const seen = await inChild(endless, async ({ library, peakMemory, require }, options) => {
      const { setTimeout: sleep } = require("node:timers/promises");
      const threads = () => require("node:fs").readdirSync("/proc/self/task").length;
      const [idle, base] = [threads(), process.memoryUsage().rss];
      const calls = Array.from({ length: 60 }, () => library.search({ ...options, timeoutMs: 100 }));
      const most = threads() - idle;
      const bounds = new Set((await Promise.all(calls)).map(({ incomplete }) => incomplete?.bound));
      for (let wait = 0; wait < 100 && threads() > idle; wait++) await sleep(50);
      const megabytes = (peakMemory() - base) / 2 ** 20;
      return { bounds: [...bounds], most, left: threads() - idle, megabytes };
    });
    expect(seen).toMatchObject({ bounds: ["timeout"], left: 0 });
    expect(seen.most).toBeLessThanOrEqual(48);
    expect(seen.megabytes).toBeLessThan(400);
  },
);

describe("beside slow searches", () => {
  async function whileBusy<Answer>(searches: number, work: () => Promise<Answer>) {
    const controller = new AbortController();
    const calls = Array.from({ length: searches }, () =>
      library.search({ ...many, signal: controller.signal }),
    );
    const answer = await work().finally(() => controller.abort());
    for (const call of await Promise.allSettled(calls))
      expect(call).toMatchObject({ reason: { code: "aborted" } });
    return answer;
  }

  test("a small one does not wait for them", async () => {
    const { matches } = await whileBusy(6, () => find(slow, { paths: ["z"], timeoutMs: 600_000 }));
    expect(matches).toHaveLength(1);
  });

  test("one that never gets a thread still ends at its deadline", async () => {
    const result = await whileBusy(20, () => find(slow, { paths: ["z"], timeoutMs: 20 }));
    expect(result).toMatchObject({ matches: [], incomplete: { bound: "timeout" } });
  });

  test("the program's own I/O goes on, with those in Workers", async () => {
    const text = await inChild(many, async ({ libraryPath, require }, options) => {
      const source = `
        const { parentPort, workerData: [path, options] } = require("node:worker_threads");
        for (let call = 0; call < 3; call++) require(path).search(options);
        parentPort.postMessage("started");`;
      const { Worker } = require("node:worker_threads");
      const workers = [1, 2].map(
        () => new Worker(source, { eval: true, execArgv: [], workerData: [libraryPath, options] }),
      );
      await Promise.all(workers.map((worker) => require("node:events").once(worker, "message")));
      const text = await require("node:fs/promises").readFile(libraryPath, "utf8");
      await Promise.all(workers.map((worker) => worker.terminate()));
      return text.length;
    });
    expect(text).toBeGreaterThan(0);
  });
});

test("a timeout before the offset says that time ran out, and the file is searched once", () => {
  const root = makeRepo({ a: "hit\n".repeat(5000), lines: slowText(4096) });
  const args = ["--regex", `hit|${endless.pattern}`, "--offset", "9000", "--max-output-bytes", "1000"];
  const { json, status } = cliJson(root, [...args, "--timeout", "300"]);
  expect(json).toMatchObject({ matches: [], notices: [], incomplete: { bound: "timeout" } });
  expect(json.incomplete.detail).toContain("time ran out");
  expect(json.stats.bytesRead).toBeLessThan(32 << 20);
  expect(status).toBe(3);
});

test("a row has its symbol from the bytes that were searched, while its file is saved again and deleted", async () => {
  const root = makeRepo();
  await keepRunning({ root }, ({ require }, { root }) => {
    const fs = require("node:fs");
    for (const name of ["first", "second"]) {
      fs.writeFileSync(
        `${root}/.git/draft`,
        `${"\n".repeat(name.length)}function ${name}() {\n  hit("${name}");\n}\n`,
      );
      try {
        fs.renameSync(`${root}/.git/draft`, `${root}/a.ts`);
      } catch {} // Windows refuses while the old file is open.
    }
  });
  const seen = new Set<string>();
  for (let run = 0; run < 300; run++) {
    for (const { text, symbol } of (await find(root, { symbols: true })).matches)
      seen.add(`${symbol?.name}${text}`);
  }
  expect(['first  hit("first");', 'second  hit("second");']).toEqual(expect.arrayContaining([...seen]));
  expect(seen.size).toBeGreaterThan(0);
});

describe("a large UTF-16 file", { timeout: TIME_LIMIT }, () => {
  const LINES = 300_000;
  const text = Array.from({ length: LINES }, (_, at) => `é ${at + 1} ${"x".repeat(30)}\r\n`).join("");
  const root = makeRepo({ wide: utf16(text), plain: text });

  test.each([
    { pattern: "é ", mode: "count" as const },
    { pattern: "7 x", context: 12, max: 100_000, maxOutputBytes: 256 << 20 },
    { pattern: "x\né 299999 " },
  ])("gives the same rows as its UTF-8 twin for %j", async (options) => {
    const answer = async (path: string) => {
      const { stats: _, ...result } = await library.search({ root, paths: [path], ...options });
      return JSON.stringify(result).replaceAll(`"${path}"`, "");
    };
    const [wide, plain] = [await answer("wide"), await answer("plain")];
    expect(plain).toMatch(/"(count|line)":(299998|300000)/);
    expect(wide === plain).toBe(true);
  });

  test.runIf(onLinux)("is decoded in pieces", async () => {
    const huge = makeRepo({ wide: utf16("") });
    for (let copy = 0; copy < 8; copy++) appendFileSync(join(huge, "wide"), Buffer.from(text, "utf16le"));
    const seen = await inChild({ root: huge }, async ({ library, peakMemory }, { root }) => {
      const base = process.memoryUsage().rss;
      const { total } = await library.search({ root, pattern: "é ", mode: "count" });
      return { total, megabytes: (peakMemory() - base) / 2 ** 20 };
    });
    expect(seen.total).toBe(8 * LINES);
    expect(seen.megabytes).toBeLessThan(50);
  });
});

test.runIf(onLinux)("running out of memory is a named bound, not an abort", async () => {
  const root = makeRepo({ ...hits("z"), wide: utf16("one line ".repeat(1000)) });
  const result = await inChild({ root }, async ({ library, require }, { root }) => {
    const fs = require("node:fs");
    fs.truncateSync(`${root}/wide`, 1e9);
    await library.search({ root, pattern: "hit", paths: ["z"] });
    const used = Number(/VmData:\s+(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))?.[1]) * 1024;
    require("node:child_process").execFileSync("prlimit", [`--pid=${process.pid}`, `--data=${used + 1e8}`]);
    return library.search({ root, pattern: "hit" });
  });
  expect(result).toMatchObject({
    matches: [{ file: "z" }],
    incomplete: { bound: "unreadable", paths: ["wide"] },
  });
  expect(result.incomplete?.detail).toContain("out of memory");
});
