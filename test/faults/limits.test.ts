import { expect, test } from "vitest";
import type { InventoryOptions, SearchOptions } from "../../src/index.ts";
import { find, hits } from "../engine/helpers.ts";
import { library, makeRepo, onWine } from "../support/index.ts";

const root = makeRepo(hits("a"));
const [KiB, MiB, GiB] = [2 ** 10, 2 ** 20, 2 ** 30];

async function expectLimit<Options>(
  call: (options: Options) => Promise<unknown>,
  at: Options,
  past: Options,
) {
  expect(await call(at)).toMatchObject({ incomplete: null });
  await expect(call(past)).rejects.toMatchObject({ code: "usage" });
}

test.each(
  Object.entries({
    max: 100_000,
    maxBytes: 4 * GiB,
    maxTotalBytes: 1024 * GiB,
    walkBudget: 50_000_000,
    maxOutputBytes: 256 * MiB,
    timeoutMs: 600_000,
    context: 100,
  }),
)("a search takes %s up to %i", (name, limit) =>
  expectLimit((options) => find(root, options), { [name]: limit }, { [name]: limit + 1 }),
);

test.each(
  Object.entries({
    maxContentBytes: 16 * MiB,
    maxEntries: 20_000,
    maxTotalBytes: 64 * MiB,
    maxTotalEntries: 200_000,
  }),
)("an inventory takes %s up to %i", (name, limit) => {
  const take = (options: InventoryOptions) =>
    library.inventory({ root, paths: ["a"], contents: true, ...options });
  return expectLimit(take, { [name]: limit }, { [name]: limit + 1 });
});

test.each<[string, number, (size: number) => SearchOptions<"matches">]>([
  ["a literal's bytes", 16 * MiB, (size) => ({ pattern: "x".repeat(size) })],
  ["a multi-line literal's bytes", 16 * MiB, (size) => ({ pattern: "".padEnd(size, "line\n") })],
  ["a caseless literal's bytes", 16 * MiB, (size) => ({ pattern: "x".repeat(size), ignoreCase: true })],
  ["a regex's bytes", 64 * KiB, (size) => ({ pattern: "x".repeat(size), regex: true })],
  ["globs", 256, (size) => ({ globs: Array.from({ length: size }, (_, n) => `**/d${n}/*.{a,b}`) })],
])("a search takes %s up to %i", (_, limit, sized) =>
  expectLimit((options) => find(root, options), sized(limit), sized(limit + 1)),
);

// Wine takes so long to resolve a path, for Node too, that this many reach the timeout.
test.skipIf(onWine)("a search takes targets up to 100000", () =>
  expectLimit((size) => find(root, { paths: Array(size).fill("a") }), 100_000, 100_001),
);

test("a regex nested too deeply for the stack is refused", async () => {
  const pattern = `${"(".repeat(20_000)}a${")".repeat(20_000)}`;
  await expect(find(root, { pattern, regex: true })).rejects.toMatchObject({ code: "bad-regex" });
});

test("an ignore rule that would make a backtracker explode is answered", async () => {
  const name = "a".repeat(100);
  const rules = `${"*a".repeat(40)}*b\n${"**/".repeat(40)}b\n`;
  const path = `${"a/".repeat(25)}${name}`;
  expect(await find(makeRepo({ ".gitignore": rules, ...hits(path) }))).toMatchObject({
    matches: [{ file: path }],
    incomplete: null,
  });
});
