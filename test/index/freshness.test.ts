import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { hits } from "../engine/helpers.ts";
import { git, makeRepo, makeTree, onWindows, writeTree } from "../support/index.ts";
import { expectScansAnswer, FRESHNESS, indexedHits, openReady, SETTLE_MS } from "./helpers.ts";

describe.each(FRESHNESS)("with freshness %s, the very next query sees", (freshness) => {
  const open = async (root: string) => {
    await sleep(SETTLE_MS);
    return openReady(root, { freshness });
  };

  test("a file deleted and another added", async () => {
    const root = makeRepo(hits("a"));
    const repository = await open(root);
    fs.rmSync(join(root, "a"));
    writeTree(root, hits("b"));
    expect(await indexedHits(repository)).toEqual(["b"]);
  });

  test("each of many rewrites of the same size", async () => {
    const root = makeRepo({ a: "word_000\n" });
    const repository = await open(root);
    for (let step = 100; step < 300; step++) {
      writeTree(root, { a: `word_${step}\n` });
      expect(await indexedHits(repository, `word_${step}`)).toEqual(["a"]);
    }
  });

  test("a write through a descriptor that stays open", async () => {
    const root = makeRepo({ log: "" });
    const descriptor = fs.openSync(join(root, "log"), "a");
    onTestFinished(() => fs.closeSync(descriptor));
    const repository = await open(root);
    fs.writeSync(descriptor, "appended_line\n");
    expect(await indexedHits(repository, "appended_line")).toEqual(["log"]);
  });

  test("a write in a folder that was just renamed", async () => {
    const root = makeRepo({ "old/deep/a": "before\n" });
    const repository = await open(root);
    fs.renameSync(join(root, "old"), join(root, "new"));
    expect(await indexedHits(repository, "before")).toEqual(["new/deep/a"]);
    writeTree(root, { "new/deep/a": "afterwards\n" });
    expect(await indexedHits(repository, "afterwards")).toEqual(["new/deep/a"]);
  });

  test("a write through a hard link from outside", async () => {
    const [root, outside] = [makeRepo({ a: "before\n" }), makeTree()];
    fs.linkSync(join(root, "a"), join(outside, "link"));
    const repository = await open(root);
    writeTree(outside, { link: "afterwards\n" });
    expect(await indexedHits(repository, "afterwards")).toEqual(["a"]);
  });

  test("a write through a hard link made since, inside the tree", async () => {
    const root = makeRepo({ "one/a": "before\n", "two/": "" });
    const repository = await open(root);
    fs.linkSync(join(root, "one/a"), join(root, "two/b"));
    writeTree(root, { "two/b": "afterwards\n" });
    expect(await indexedHits(repository, "afterwards")).toEqual(["one/a", "two/b"]);
  });

  test("the user's excludes file appear", async () => {
    const root = makeRepo(hits("a", "a.bak"));
    const repository = await open(root);
    const config = join(process.env.HOME as string, ".config");
    onTestFinished(() => fs.rmSync(config, { recursive: true }));
    writeTree(config, { "git/ignore": "*.bak\n" });
    expect(await indexedHits(repository)).toEqual(["a"]);
  });

  test("a change to an included config file", async () => {
    const [root, outside] = [
      makeRepo({ ".gitignore": "B\n", ...hits("a", "b") }),
      makeTree({ included: "" }),
    ];
    git(root, "config", "core.ignoreCase", "false");
    git(root, "config", "include.path", join(outside, "included"));
    const repository = await open(root);
    expect(await indexedHits(repository)).toEqual(["a", "b"]);
    writeTree(outside, { included: "[core]\n\tignoreCase = true\n" });
    await expectScansAnswer(repository, root, { pattern: "hit" });
  });

  test("a folder become a repository", async () => {
    const root = makeTree({ ".gitignore": "*.gen\n", ...hits("a.gen") });
    const repository = await open(root);
    git(root, "init", "-q");
    git(root, "add", "--force", "a.gen");
    expect((await expectScansAnswer(repository, root, { pattern: "hit" })).answer).toMatchObject({
      matches: [{ file: "a.gen" }],
    });
  });

  // Windows refuses to rename a folder that is in use.
  test.skipIf(onWindows).each(["parent/root", "parent"])(
    "%s replaced by another folder",
    async (replaced) => {
      const base = makeTree(hits("parent/root/old"));
      const root = join(base, "parent/root");
      const repository = await open(root);
      fs.renameSync(join(base, replaced), join(base, "moved"));
      await expect(repository.search({ pattern: "hit" })).rejects.toMatchObject({ code: "not-found" });
      for (const name of ["new", "newer"]) {
        fs.rmSync(root, { recursive: true, force: true });
        writeTree(root, hits(name));
        expect((await repository.search({ pattern: "hit", mode: "files" })).files).toEqual([name]);
      }
    },
  );
});
