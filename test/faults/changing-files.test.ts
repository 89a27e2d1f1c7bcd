import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { filesOf, find, hits } from "../engine/helpers.ts";
import { makeRepo, makeTree, onWindows } from "../support/index.ts";
import { inChild, keepRunning, searchCount, TIME_LIMIT } from "./child.ts";

const STEADY = ["a-steady", "z-steady"];

/** Searches again and again, and gathers each distinct thing that the answers held. */
function searchRepeatedly(root: string, warm: boolean, searches: number, targets: string[][] = [["."]]) {
  return inChild(
    { root, warm, searches, targets },
    async ({ library }, { root, warm, searches, targets }) => {
      const repository = warm ? await library.openRepository({ root }) : undefined;
      await repository?.ready();
      const seen = { texts: new Set(), steady: new Set(), bounds: new Set(), errors: new Set(), marks: 0 };
      for (let run = 0; run < searches; run++) {
        const paths = [...(targets[run % targets.length] ?? []), "a-steady", "z-steady"];
        try {
          const options = { pattern: "hit", paths, max: 100_000, context: run % 2 };
          const result = await (repository?.search(options) ?? library.search({ root, ...options }));
          const { incomplete, matches } = result;
          for (const { text } of matches) seen.texts.add(text);
          seen.steady.add(matches.flatMap(({ file }) => (file.endsWith("steady") ? [file] : [])).join());
          for (const gap of incomplete ? [incomplete, ...incomplete.also] : []) seen.bounds.add(gap.bound);
          const others = [
            await library.files({ root, paths }),
            await library.inventory({ root, paths, contents: true }),
          ];
          if (JSON.stringify([result, others]).includes("MARK")) seen.marks++;
        } catch (error) {
          seen.errors.add((error as { code: string }).code);
        }
      }
      const { texts, steady, bounds, errors, marks } = seen;
      return { texts: [...texts], steady: [...steady], bounds: [...bounds], errors: [...errors], marks };
    },
  );
}

const without = (values: unknown[], allowed: string[]) =>
  values.filter((value) => !allowed.includes(value as string));

test("a file that keeps changing is named, and gives no rows", async () => {
  const root = makeRepo({ ...hits(...STEADY), changing: `hit\n${"filler\n".repeat(3e6)}` });
  await keepRunning({ root }, ({ require }, { root }) =>
    require("node:fs").writeFileSync(`${root}/changing`, "hit", { flag: "r+" }),
  );
  let result = await find(root);
  for (let tries = 0; tries < 2000 && !result.incomplete; tries++) result = await find(root);
  expect(result.incomplete).toMatchObject({ bound: "changed", paths: ["changing"] });
  expect(filesOf(result)).toEqual(STEADY);
});

test.each([
  ["large", 3e6],
  ["small", 100],
])("a %s file that only grows gives its rows every time", async (_, lines) => {
  const root = makeRepo({ log: `hit\n${"filler\n".repeat(lines)}` });
  await keepRunning({ root }, ({ require }, { root }) =>
    require("node:fs").appendFileSync(`${root}/log`, "x"),
  );
  for (let run = 0; run < 20; run++) {
    expect(await find(root)).toMatchObject({ matches: [{ file: "log", line: 1 }], incomplete: null });
  }
});

describe.each([
  ["a scan", false],
  ["an open repository", true],
])("%s", { timeout: TIME_LIMIT }, (_, warm) => {
  test("survives a large file being truncated, and reports the others", async () => {
    const root = makeRepo(hits(...STEADY));
    await keepRunning({ root }, ({ require }, { root }) => {
      const fs = require("node:fs");
      fs.writeFileSync(`${root}/large`, Buffer.alloc(6 << 20, `${"x".repeat(65_000)}\nhit\n`));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 8);
      fs.truncateSync(`${root}/large`, 70_000);
    });
    const seen = await searchRepeatedly(root, warm, searchCount(60));
    expect(seen).toMatchObject({ texts: ["hit"], steady: [STEADY.join()], errors: [] });
    expect(without(seen.bounds, ["changed"])).toEqual([]);
  });

  test.skipIf(onWindows)("never blocks or leaves the boundary while paths change kind", async () => {
    const outside = makeTree({ file: "hit MARK\n", "deep/file": "hit MARK\n", "MARK-name": "hit\n" });
    const root = makeRepo(hits(...STEADY, "folder/file", "folder/deep/file", "file", "piped"));
    const stock = makeTree();
    execFileSync("mkfifo", [`${stock}/piped`]);
    symlinkSync(outside, `${stock}/folder`);
    symlinkSync(`${outside}/file`, `${stock}/file`);
    await keepRunning({ root, stock }, ({ require }, { root, stock }) => {
      const fs = require("node:fs");
      for (const name of ["folder", "file", "piped"]) {
        fs.renameSync(`${root}/${name}`, `${stock}/held`);
        fs.renameSync(`${stock}/${name}`, `${root}/${name}`);
        fs.renameSync(`${stock}/held`, `${stock}/${name}`);
      }
      fs.writeFileSync(`${stock}/draft`, "hit\n");
      fs.renameSync(`${stock}/draft`, `${root}/replaced`);
    });
    const targets = [["."], ["."], ["folder"], ["folder/deep/file"], ["file"], ["piped"]];
    const seen = await searchRepeatedly(root, warm, searchCount(600), targets);
    expect(seen).toMatchObject({ marks: 0, texts: ["hit"], steady: [STEADY.join()] });
    expect(without(seen.bounds, ["changed", "unreadable"])).toEqual([]);
    expect(without(seen.errors, ["not-found", "outside-boundary", "io"])).toEqual([]);
  });
});
