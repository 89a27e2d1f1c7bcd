import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { hits, numbered, onLinux } from "../engine/helpers.ts";
import { inChild } from "../faults/child.ts";
import { library, makeRepo, makeTree, writeTree } from "../support/index.ts";
import { expectScansAnswer, hasFileEvents, indexedHits, openReady, watchCount } from "./helpers.ts";

const wordOf = (name: string) => createHash("sha256").update(name).digest("hex");
/** Almost a megabyte, of which no signature can be narrow. */
const randomText = (seed: string) =>
  createHash("shake256", { outputLength: 700_000 }).update(seed).digest("base64").replace(/.{99}/g, "$&\n");
const names = numbered(400, (n) => `d${n.slice(0, 2)}/f${n}`);
const varied = makeTree(
  Object.fromEntries(
    names.map((name) => [name, numbered(300, (line) => `${wordOf(name + line)}\n`).join("")]),
  ),
);

test("status reports what the index covers", async () => {
  const status = (await openReady(varied, { freshness: "sweep" })).status();
  expect(status).toMatchObject({ health: "ready", freshness: "sweep", files: 400, bytes: 400 * 300 * 65 });
  expect(status.memoryBytes).toBeGreaterThan(0);
});

test.each([{}, { ignoreCase: true }, { word: true }, { regex: true }])(
  "a rare word with %j reads only a few files",
  async (options) => {
    const repository = await openReady(varied);
    const { matches, stats } = await repository.search({ pattern: wordOf("d12/f123007"), ...options });
    expect(matches).toMatchObject([{ file: "d12/f123", line: 8 }]);
    expect(stats.engine).toBe("index");
    expect(stats.filesRead).toBeLessThan(20);
  },
);

test("memory stays under its cap, status says so, and the files past it are still searched", async () => {
  const maxMemoryBytes = 256 * 1024;
  const repository = await openReady(varied, { maxMemoryBytes });
  for (const name of ["d00/f000", "d39/f399"]) {
    const { answer } = await expectScansAnswer(repository, varied, { pattern: wordOf(`${name}299`) });
    expect(answer).toMatchObject({ matches: [{ file: name, line: 300 }] });
  }
  expect(repository.status().health).toBe("capped");
  expect(repository.status().memoryBytes).toBeLessThanOrEqual(maxMemoryBytes);
  expect(repository.status().files).toBeLessThan(names.length);
});

test.runIf(onLinux)(
  "the cap holds for the process's real memory, not only for the index's own count",
  async () => {
    const root = makeTree(Object.fromEntries(numbered(60, (n) => n).map((n) => [n, randomText(n)])));
    const megabytesWith = (maxMemoryBytes: number) =>
      inChild({ root, maxMemoryBytes }, async ({ library, require }, options) => {
        const anonymous = () =>
          Number(/RssAnon:\s+(\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"))?.[1]) /
          1024;
        await library.files({ root: options.root });
        const before = anonymous();
        await (await library.openRepository(options)).ready();
        await require("node:timers/promises").setTimeout(100);
        return anonymous() - before;
      });
    expect(await megabytesWith(512 << 20)).toBeGreaterThan(14);
    expect(await megabytesWith(2 << 20)).toBeLessThan(10);
  },
);

test.runIf(hasFileEvents)(
  "an ignored folder is neither walked nor watched, until its rule goes",
  async () => {
    const built = numbered(200, (n) => `pkg/out/d${n}/f`);
    const root = makeRepo({ "pkg/.gitignore": "out/\n", ...hits("pkg/a", ...built) });
    const before = watchCount();
    const repository = await openReady(root);
    expect(repository.status()).toMatchObject({ freshness: "events", files: 2 });
    expect((await repository.search({ pattern: "hit" })).scanned).toBeLessThan(10);
    expect(watchCount() - before).toBeLessThan(20);

    writeTree(root, { "pkg/.gitignore": "" });
    expect(await indexedHits(repository)).toEqual(["pkg/a", ...built]);
  },
);

test.runIf(hasFileEvents)("health is failed, with the reason, for as long as the root is gone", async () => {
  const root = makeTree(hits("old"));
  const repository = await openReady(root);
  const status = () => expect.poll(() => repository.status(), { timeout: 20_000 });
  rmSync(root, { recursive: true });
  await status().toMatchObject({
    health: "failed",
    files: 0,
    reason: expect.stringContaining("root folder"),
  });

  writeTree(root, hits("new"));
  expect((await repository.search({ pattern: "hit", mode: "files" })).files).toEqual(["new"]);
  await status().toMatchObject({ health: "ready", files: 1 });
  expect(await indexedHits(repository)).toEqual(["new"]);
});

test("concurrent queries each see the write that came before them", async () => {
  const root = makeRepo(hits("a"));
  const repository = await openReady(root);
  const writers = numbered(20, (n) => n).map(async (writer) => {
    for (let step = 0; step < 10; step++) {
      const word = wordOf(`${writer} ${step}`);
      writeTree(root, { [`w${writer}/f${step}`]: word });
      const { files } = await repository.search({ pattern: word, mode: "files" });
      expect(files).toEqual([`w${writer}/f${step}`]);
    }
  });
  await Promise.all(writers);
});

test("queries under way when it closes still get their answers", async () => {
  const repository = await library.openRepository({ root: varied });
  const calls = names
    .slice(0, 10)
    .map((name) => repository.search({ pattern: wordOf(`${name}000`), mode: "files" }));
  await repository.close();
  expect((await Promise.all(calls)).flatMap(({ files }) => files)).toEqual(names.slice(0, 10));
  expect(repository.status().health).toBe("closed");
});
