import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { library, makeRepo, onWine, scratchFolder } from "../support/index.ts";

const root = makeRepo({ "top.txt": "hit\nhit\n", "src/a.txt": "hit\n", "src/large.txt": "hit ".repeat(100) });
const all = ["src/a.txt", "src/large.txt", "top.txt"].map((path) => join(root, path));

it("gives every path of every kind of result in full", async () => {
  const options = { root, pattern: "hit", absolute: true };
  const { matches, incomplete } = library.searchSync({ ...options, maxBytes: 100 });
  expect(matches.map(({ file }) => file)).toEqual([all[0], all[2], all[2]]);
  expect(incomplete?.paths).toEqual([all[1]]);
  expect((await library.search({ ...options, mode: "files" })).files).toEqual(all);
  expect((await library.search({ ...options, mode: "count" })).counts.map(({ file }) => file)).toEqual(all);
  expect((await library.files({ root, absolute: true })).files).toEqual(all);
  expect(library.filesSync({ root, absolute: true }).files).toEqual(all);
  expect(library.searchSync({ ...options, input: "hit" }).matches[0]?.file).toBe("<stdin>");

  await using repository = await library.openRepository({ root });
  expect((await repository.files({ absolute: true })).files).toEqual(all);
});

it.skipIf(onWine)("keeps the spelling of a linked root, and goes up from where the link leads", () => {
  const link = join(scratchFolder(), "link");
  symlinkSync(join(root, "src"), link, "junction");
  const { files } = library.filesSync({ root: link, paths: ["a.txt", all[2] as string], absolute: true });
  expect(files.toSorted()).toEqual([join(link, "a.txt"), all[2]].toSorted());
});

it("lists with filesSync what files lists", async () => {
  const options = { root, globs: ["*.txt"], max: 2 };
  const { stats: _, ...listed } = await library.files(options);
  expect(listed).toMatchObject({
    files: ["src/a.txt", "src/large.txt"],
    incomplete: { bound: "max-results" },
  });
  expect(library.filesSync(options)).toMatchObject(listed);
});
