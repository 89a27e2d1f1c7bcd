import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { library, makeRepo, programs, runNode } from "../support/index.ts";

const [FILES, LINES] = [300, 500];
const nameOf = (at: number) => `d${Math.floor(at / 100)}/${`${at}`.padStart(3, "0")}.txt`;
const makeLarge = () =>
  makeRepo(
    Object.fromEntries(
      Array.from({ length: FILES }, (_, at) => [nameOf(at), `hit é ${"x".repeat(60)}\n`.repeat(LINES)]),
    ),
  );
const root = makeLarge();

async function collect<Row>(rows: AsyncIterable<Row>): Promise<Row[]> {
  const all: Row[] = [];
  for await (const row of rows) all.push(row);
  return all;
}

it.each([
  ["matches", "matches", { max: 20_000, context: 1, offset: 7 }],
  ["matches", "matches", { pattern: "h.t" }],
  ["files", "files", { absolute: true }],
  ["count", "counts", { max: 250, absolute: true }],
] as const)("gives the rows and the summary of search in mode %s", async (mode, field, more) => {
  const options = { root, pattern: "hit", mode, ...more };
  const { [field]: rows, total: _, stats: __, ...report } = (await library.search(options)) as never;
  const stream = library.stream(options);
  expect(stream.summary).toBeUndefined();
  expect(JSON.stringify(await collect(stream))).toBe(JSON.stringify(rows));
  const { incomplete, ...same } = report;
  expect(stream.summary).toMatchObject({ ...same, rows: (rows as []).length });
  expect(stream.summary?.incomplete?.bound).toBe(incomplete?.bound);
});

it("gives every row by default, past the ceiling of search, in flat memory", () => {
  const script = `(async () => {
    const rows = require(${JSON.stringify(programs.library)}).stream({ pattern: "hit", context: 3 });
    let count = 0;
    for await (const row of rows) count++;
    console.log(count, rows.summary.incomplete);
  })()`;
  // The rows' text alone is over 60 MB.
  const ran = runNode(["--max-old-space-size=24", "-e", script], { cwd: root });
  expect(ran).toMatchObject({ stdout: `${FILES * LINES} null\n`, stderr: "" });
});

it("waits for its reader, and lets other calls run meanwhile", async () => {
  const own = makeLarge();
  await using repository = await library.openRepository({ root: own });
  await repository.ready();
  for (const [at, api] of [repository, library].entries()) {
    const last = nameOf(FILES - 1 - at);
    const rows = api.stream({ pattern: "hit", ...(api === library && { root: own }) });
    await rows.next();
    await sleep(200);
    writeFileSync(join(own, last), "hit, written while the stream waited\n");
    expect((await repository.search({ pattern: "waited", paths: [last] })).matches).toHaveLength(1);
    let found = false;
    for await (const { file, text } of rows) found ||= file === last && text.includes("waited");
    expect(found).toBe(true);
  }
});

it("does not hold the rows of a large file until its end, and repeats none if it then changes", async () => {
  const lines = 250_000;
  const own = makeRepo({
    "a.txt": "hit\n",
    "large.log": "hit and some more text\n".repeat(lines),
    "z.txt": "hit\n",
  });
  const whole = library.stream({ root: own, pattern: "hit", before: 1 });
  let [count, isInOrder] = [0, true];
  for await (const { file, line, before } of whole) {
    if (file === "large.log") isInOrder &&= line === ++count && before.length === Math.min(1, line - 1);
  }
  expect([count, isInOrder, whole.summary?.rows, whole.summary?.incomplete]).toEqual([
    lines,
    true,
    lines + 2,
    null,
  ]);

  const rows = library.stream({ root: own, pattern: "hit" });
  let [last, lastFile] = [0, ""];
  for await (const { file, line } of rows) {
    if (line === 2) utimesSync(join(own, file), 1, 1);
    if (file === "large.log") isInOrder &&= line === ++last;
    lastFile = file;
  }
  expect([isInOrder, lastFile]).toEqual([true, "z.txt"]);
  expect(rows.summary?.incomplete).toMatchObject({ bound: "changed", paths: ["large.log"] });
});

it("stops at a break or a signal, and leaves nothing that keeps the process alive", async () => {
  const rows = library.stream({ root, pattern: "hit" });
  for await (const _ of rows) break;
  expect(await rows.next()).toMatchObject({ done: true });
  expect(rows.summary).toBeUndefined();

  const stop = new AbortController();
  let count = 0;
  const loop = async () => {
    for await (const _ of library.stream({ root, pattern: "hit", signal: stop.signal }))
      if (++count === 5) stop.abort();
  };
  await expect(loop()).rejects.toMatchObject({ code: "aborted" });
  expect(count).toBe(5);

  const abandoned = `globalThis.rows = require(${JSON.stringify(programs.library)}).stream({ pattern: "hit" }); rows.next()`;
  expect(runNode(["-e", abandoned], { cwd: root })).toMatchObject({ status: 0, stderr: "" });
});

it("fails in the loop", async () => {
  for (const [options, code] of [
    [{ pattern: "(", regex: true }, "bad-regex"],
    [{ pattern: "x", paths: ["nowhere"] }, "not-found"],
    [{ pattern: "x", max: 0 }, "usage"],
  ] as const) {
    await expect(collect(library.stream({ root, ...options }))).rejects.toMatchObject({ code });
  }
});
