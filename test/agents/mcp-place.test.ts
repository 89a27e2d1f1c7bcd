/** Where the MCP server searches. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ctl, git, makeRepo, makeTree, onWindows, programs, writeTree } from "../support/index.ts";
import { connect } from "./support/mcp.ts";

function withWorktree(place = () => join(makeTree(), "tree")) {
  const main = makeRepo({ top: "hit main\n", "pkg/a": "hit main\n", "other/b": "hit main\n" });
  git(main, "add", "-A");
  git(main, "commit", "-qm", "files");
  const worktree = place();
  git(main, "worktree", "add", "-q", worktree);
  writeTree(worktree, { "pkg/a": "hit worktree\n" });
  return { main, worktree };
}

const HIT = { pattern: "hit", glob: "a" };

test("cwd moves a call to a worktree or a subfolder, which the answer then names", async () => {
  const { main, worktree } = withWorktree();
  const { answer, refusal } = await connect(main);
  expect(await answer("search", { ...HIT, cwd: worktree })).toBe(`in ${worktree}:\npkg/a\n1: hit worktree\n`);
  expect(await answer("search", { ...HIT, cwd: "pkg" })).toBe(`in ${join(main, "pkg")}:\na\n1: hit main\n`);
  expect(await answer("search", { ...HIT, cwd: main })).toBe("pkg/a\n1: hit main\n");
  expect(await answer("files", { cwd: "pkg", path: "../other" })).toContain("../other/b");
  expect(await answer("inventory", { cwd: worktree, paths: ["pkg/a:1"] })).toContain("hit worktree");
  expect(await refusal("files", { cwd: "pkg", path: "pkg" })).toContain(`in ${join(main, "pkg")}:`);

  const indexed = () => ctl(main, ["index", "status"]).stdout;
  expect(indexed()).toContain(worktree);
  git(main, "worktree", "remove", "--force", worktree);
  await expect.poll(indexed, { timeout: 40_000, interval: 500 }).not.toContain(worktree);
  expect(await refusal("search", { ...HIT, cwd: worktree })).toContain("is not a folder");
  expect(await (await connect(main)).answer("search", HIT)).toContain("hit main");
});

test("an absolute path in another worktree needs no cwd", async () => {
  const { main, worktree } = withWorktree();
  const { answer } = await connect(worktree);
  expect(await answer("search", { pattern: "hit", path: join(main, "pkg/a") })).toBe(
    `in ${main}:\npkg/a\n1: hit main\n`,
  );
});

test.skipIf(onWindows)("no cwd leads to another repository, or out of a served subfolder", async () => {
  const { main, worktree } = withWorktree();
  const stranger = makeRepo({ a: "hit\n" });
  symlinkSync(stranger, join(main, "link"));
  const whole = await connect(main);
  for (const cwd of [stranger, "link", "..", "/"]) {
    expect(await whole.refusal("search", { ...HIT, cwd })).toContain(`set cwd to ${main}`);
  }
  const part = await connect(join(main, "pkg"));
  expect(await part.answer("files", { cwd: main })).toBe("a\n");
  expect(await part.answer("files", { cwd: worktree })).toBe(`in ${join(worktree, "pkg")}:\na\n`);
  expect(await part.refusal("files", { cwd: "../other" })).toContain("outside");
  expect(await part.refusal("files", { cwd: worktree, path: "../other" })).toContain("outside");
  expect(await part.refusal("files", { path: join(worktree, "other") })).toContain("outside");
});

test("the client's roots are followed as they change, within the repository", async () => {
  const { main, worktree } = withWorktree();
  let roots = [makeRepo({ a: "hit stranger\n" })];
  const { answer, client } = await connect(main, { roots: () => roots });
  expect(await answer("search", HIT)).toContain("hit main");
  roots = [...roots, worktree];
  await client.sendRootsListChanged();
  expect(await answer("search", HIT)).toContain("hit worktree");
});

test("a starting folder outside git gives way to the client's root, unless --root named it", async () => {
  const [start, project] = [makeTree({ a: "hit start\n" }), makeRepo({ a: "hit project\n" })];
  const roots = () => [project];
  expect(await (await connect(start, { roots })).answer("search", HIT)).toBe(
    `in ${project}:\na\n1: hit project\n`,
  );
  const named = await connect(start, { roots, args: [programs.ctl, "mcp", "--root", start] });
  expect(await named.answer("search", HIT)).toContain("hit start");
});

test("a home folder that is a repository is not indexed for a folder in it", async () => {
  const home = makeRepo({ "notes/a": "hit\n" });
  const env = { HOME: home, USERPROFILE: home };
  const { answer, refusal } = await connect(join(home, "notes"), { env });
  expect(await answer("search", HIT)).toBe("a\n1: hit\n");
  expect(await refusal("files", { cwd: home, path: ".." })).toContain("outside");
  expect(JSON.parse(ctl(home, ["index", "status", "--json"], { env }).stdout).repositories).toMatchObject([
    { root: join(home, "notes") },
  ]);
});

describe("a server that was started in no project", () => {
  const home = makeTree({ ".ssh/a": "hit secret\n", "code/project/a": "hit project\n" });
  const project = join(home, "code/project");
  git(project, "init", "--quiet");
  const env = { HOME: home, USERPROFILE: home };

  test.each([home, "/"])(
    "in %s takes a root or a repository as cwd, and otherwise says how",
    async (start) => {
      const { answer, refusal } = await connect(start, { env });
      for (const fields of [{}, { cwd: home }, { cwd: join(home, ".ssh") }, { path: join(home, ".ssh") }]) {
        expect(await refusal("search", { ...HIT, ...fields })).toMatch(/no project.*cwd.*--root/);
      }
      expect(await answer("search", { ...HIT, cwd: project })).toBe(`in ${project}:\na\n1: hit project\n`);
      const rooted = await connect(start, { env, roots: () => [home, project] });
      expect(await rooted.answer("search", HIT)).toContain("hit project");
      expect(await rooted.refusal("search", { ...HIT, cwd: makeRepo() })).toContain("outside");
    },
  );

  test("searches the home folder when --root asks for it", async () => {
    const { answer } = await connect(home, { env, args: [programs.ctl, "mcp", "--root", home] });
    expect(await answer("search", HIT)).toContain("hit secret");
  });
});
