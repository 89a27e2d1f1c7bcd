import { linkSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ctl, makeRepo } from "../support/index.ts";
import { connect } from "./support/mcp.ts";

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** Follows the offset that each answer gives, as a model would. */
async function pages(root: string, tool: string, fields: object): Promise<string[]> {
  const { answer } = await connect(root);
  const texts: string[] = [];
  for (let offset: string | undefined = "0"; offset && texts.length < 100; ) {
    const text: string = await answer(tool, { ...fields, offset: Number(offset) });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(24 * 1024);
    texts.push(text);
    offset = /^INCOMPLETE.*continue with offset: (\d+)/m.exec(text)?.[1];
  }
  return texts;
}

const lineNumbers = (text: string) => [...text.matchAll(/^ *(\d+): /gm)].map(([, line]) => Number(line));

test("an answer holds 200 rows, and is cut only if there is another", async () => {
  const texts = await pages(makeRepo({ a: "hit\n".repeat(400) }), "search", { pattern: "hit" });
  expect(texts.map((text) => lineNumbers(text).length)).toEqual([200, 200]);
  expect(texts.flatMap(lineNumbers)).toEqual(numbers(400));
});

test.each([
  ["search", { pattern: "hit" }],
  ["search", { pattern: "hit", head_limit: 0, "-C": 2 }],
  ["inventory", { paths: ["a"], contents: true }],
])("%s %j gives every long line once, in pages of 24 KiB", async (tool, fields) => {
  const texts = await pages(makeRepo({ a: `hit ${"語".repeat(150)}\n`.repeat(300) }), tool, fields);
  expect(texts.length).toBeGreaterThan(4);
  expect(texts.flatMap(lineNumbers)).toEqual(numbers(300));
  expect(texts.at(-1)).not.toContain("INCOMPLETE");
});

test.each([
  ["files", {}],
  ["inventory", { paths: ["many"] }],
  ["search", { pattern: "hit", output_mode: "count" }],
  ["search", { pattern: "hit", output_mode: "files_with_matches" }],
])("%s %j pages through many files", async (tool, fields) => {
  const names = numbers(550).map((number) => `f${1000 + number}`);
  const texts = await pages(
    makeRepo(Object.fromEntries(names.map((name) => [`many/${name}`, "hit\n"]))),
    tool,
    fields,
  );
  expect(texts).toHaveLength(3);
  expect(texts.join("").match(/f\d{4}/g)).toEqual(names);
});

test("a row too large for any answer is cut short, and the offset still moves on", async () => {
  const filler = `${"x".repeat(500)}\n`.repeat(100);
  const root = makeRepo({ a: `${filler}hit\n${filler}hit\n`, wide: `${"é".repeat(50_000)}\nlast\n` });
  expect((await pages(root, "search", { pattern: "hit", "-C": 100 })).flatMap(lineNumbers)).toEqual([
    101, 202,
  ]);
  const texts = await pages(root, "inventory", { paths: ["wide"], contents: true });
  expect(texts.join("")).toMatch(/1: é+…\nINCOMPLETE.*2: last\n$/s);
});

test.runIf(process.platform === "linux")("cancelling a call stops its work", async () => {
  // Links make gigabytes to search out of one file, and this regex defeats the index and the fast engines.
  const root = makeRepo({ "0": "é ab ".repeat(100_000), ".gitignore": "ignored-*" });
  for (const number of numbers(8000)) linkSync(join(root, "0"), join(root, `ignored-${number}`));
  const { client, answer } = await connect(root);
  await answer("files", { path: "0" });
  // The work is the index host's.
  const { pid } = JSON.parse(ctl(root, ["index", "start", "--wait", "--json"]).stdout);
  const cpuTicks = () => Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ")[11]);

  const controller = new AbortController();
  const fields = { pattern: String.raw`\b\w{9}\b`, regex: true, no_ignore: true };
  const call = client.callTool({ name: "search", arguments: fields }, { signal: controller.signal });
  const before = cpuTicks();
  await vi.waitUntil(() => cpuTicks() > before + 10, { timeout: 20_000 });
  controller.abort();
  await expect(call).rejects.toThrow();

  let last = -1;
  const isIdle = () => {
    const previous = last;
    last = cpuTicks();
    return last === previous;
  };
  // Left alone, the search would run until its limit of 30 s.
  await vi.waitUntil(isIdle, { timeout: 15_000, interval: 200 });
  expect(await answer("inventory", { paths: ["0"] })).toContain("file");
});
