import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { connect } from "../agents/support/mcp.ts";
import { expectScansAnswer, openReady } from "../index/helpers.ts";
import { askEverywhere, fromBothEngines } from "../support/everywhere.ts";
import { cli, library, makeRepo, makeTree, onWindows, writeTree } from "../support/index.ts";
import { find, found, hits, listed } from "./helpers.ts";

function withLinks(links: Record<string, string>): string {
  const root = makeRepo({
    ".gitignore": "out/\n*.log\n",
    ...hits("RULES.md", "a.log", "docs/deep/a.md", "lib/shared/b.md", "lib/c.txt", "out/d.md"),
  });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  return root;
}

describe.skipIf(onWindows)("a link that is named", () => {
  const root = onWindows
    ? ""
    : withLinks({ "GUIDE.md": "RULES.md", twice: "GUIDE.md", "docs/shared": "../lib/shared" });

  test("gives its target's name and contents in an inventory", async () => {
    const { results } = await library.inventory({ root, paths: ["twice", "docs/shared"], contents: true });
    expect(results).toMatchObject([
      { path: "twice", type: "symlink", target: "RULES.md", bytes: 4, contents: "hit\n" },
      { path: "docs/shared", type: "symlink", target: "lib/shared", entries: [{ name: "b.md" }] },
    ]);
    const text = "GUIDE.md: symlink to RULES.md, 4 bytes, 1 line\n  1: hit\n";
    expect(cli(root, ["--inventory", "--contents", "GUIDE.md"]).stdout).toBe(text);
    const { answer } = await connect(root);
    expect(await answer("inventory", { paths: ["GUIDE.md"], contents: true })).toBe(text);
    expect(await answer("inventory", { file_path: "GUIDE.md", offset: 1, limit: 1 })).toBe(text);
  });

  test("gives nothing of a target that is denied", async () => {
    const call = library.inventory({ root, paths: ["GUIDE.md"], contents: true, deny: ["RULES.md"] });
    await expect(call).rejects.toMatchObject({ code: "denied" });
  });

  test("is printed as it was typed", async () => {
    const { files } = await askEverywhere(root, { paths: ["GUIDE.md", "./docs/shared/"] });
    expect(files).toEqual(["GUIDE.md", "docs/shared/b.md"]);
    expect(await listed(root, { paths: [join(root, "docs/shared/b.md")] })).toEqual(["docs/shared/b.md"]);
    expect(await found(root, { paths: ["docs/shared"], globs: ["docs/**"] })).toEqual(["docs/shared/b.md"]);
    expect(await found(join(root, "lib"), { paths: ["../twice"] })).toEqual(["../twice"]);
    const { results } = await library.inventory({ root, paths: ["docs/shared/b.md"] });
    expect(results).toMatchObject([{ path: "docs/shared/b.md", type: "file" }]);
  });

  test("gives way to the real name where that is named too", async () => {
    expect(await found(root, { paths: ["GUIDE.md", "RULES.md"] })).toEqual(["RULES.md"]);
    expect(await found(root, { paths: ["docs/shared", "lib"] })).toEqual(["lib/c.txt", "lib/shared/b.md"]);
    expect(await found(root, { paths: ["docs/shared/../c.txt"] })).toEqual(["lib/c.txt"]);
  });
});

describe.skipIf(onWindows)("a link that the walk meets", () => {
  const link = "docs/deep/link.md";

  test("is named everywhere if its content was not searched", async () => {
    const { files, said } = await askEverywhere(withLinks({ [link]: "../../lib/shared" }), {
      paths: ["docs"],
    });
    expect(files).toEqual(["docs/deep/a.md"]);
    for (const text of Object.values(said)) expect(text).toContain(`not searched: ${link}`);
    expect(said.command).toContain(`--path ${link}`);
  });

  test.each([
    ["../../RULES.md", { paths: ["docs"] }],
    ["../../out", {}],
    ["../../out/d.md", {}],
    ["../../a.log", {}],
    ["../../lib/c.txt", { globs: ["*.md"] }],
    ["../../lib/shared", { globs: ["docs/**"] }],
    [makeTree(hits("far")), {}],
  ])("to %s is named under %j", async (target, options) => {
    const { notices } = await fromBothEngines(withLinks({ [link]: target }), options);
    expect(notices).toEqual([{ code: "link-not-followed", message: expect.stringContaining(link) }]);
  });

  test.each([
    ["../../RULES.md", {}],
    ["../../lib/shared", {}],
    ["../../lib/../lib/c.txt", {}],
    ["../..", {}],
    ["a.md", { paths: ["docs"] }],
    ["../../RULES.md", { paths: ["docs", "RULES.md"] }],
    ["../../out", { noIgnore: true }],
    ["../../a.log", { globs: ["*.txt"] }],
    ["../../out", { deny: ["out"] }],
    ["../../out", { deny: ["link.md"] }],
    ["nowhere", {}],
    ["link.md", {}],
    ["/dev/null", {}],
  ])("to %s adds nothing under %j", async (target, options) => {
    expect((await fromBothEngines(withLinks({ [link]: target }), options)).notices).toEqual([]);
  });

  test("is judged afresh when it or its target changes", async () => {
    const root = withLinks({ [link]: "../../lib/c.txt" });
    const repository = await openReady(root);
    const notices = async () => {
      await expectScansAnswer(repository, root, { pattern: "hit" });
      return (await find(root)).notices.length;
    };
    expect(await notices()).toBe(0);
    writeTree(root, { "lib/.gitignore": "c.txt\n" });
    expect(await notices()).toBe(1);
    rmSync(join(root, link));
    symlinkSync("a.md", join(root, link));
    expect(await notices()).toBe(0);
  });
});
