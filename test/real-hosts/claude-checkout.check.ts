/** Under Claude Code every answer comes from where the agent is, with no prompt. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, scratchFolder } from "../support/scratch.ts";
import { claude } from "./support/hosts.ts";
import type { Call } from "./support/model.ts";
import { marked, readJson, setUp, shownIn, writeJson } from "./support/project.ts";

const FILES = {
  ...marked("top", "pkg/src/a"),
  "package.json": '{"workspaces": ["pkg"]}',
  "pkg/package.json": "{}",
};
const search = [claude.tool("search", { pattern: "hit" }), claude.shell("repo-search hit")];
const write = (name: string): Call => claude.shell(`echo hit ${name} > ${name}`);
const enterWorktree = { name: "EnterWorktree", input: { name: "task" } };

test("in a subfolder, then in a worktree that it enters and writes in", async () => {
  const { user, root } = await setUp(FILES, "--accept-edits");
  const { results, request } = await user.converse(claude, root, [
    ...search,
    claude.shell("cd pkg/src"),
    ...search,
    enterWorktree,
    write("new"),
    ...search,
    claude.tool("files", { glob: "new" }),
    claude.tool("inventory", { paths: ["new:1"] }),
  ]);
  expect(request).toContain("This project has repo-search");
  for (const at of [0, 1]) expect(shownIn(results[at])).toEqual(["pkg/src/a", "top"]);
  for (const at of [3, 4]) expect(shownIn(results[at])).toEqual(["pkg/src/a"]);
  for (const at of [7, 8]) expect(shownIn(results[at])).toEqual(["new", "pkg/src/a", "top"]);
  expect(results[0]).not.toContain(root);
  expect(results[3]).toContain(`in ${root}/pkg/src:\n`);
  expect(results[9]).toContain(`in ${root}/.claude/worktrees/task:\nnew`);
  expect(shownIn(results[10])).toEqual(["new"]);
});

test("in a subagent's worktree, while the main agent stays", async () => {
  const { user, root } = await setUp(FILES, "--accept-edits");
  const prompt = "Play the subagent.";
  const input = { prompt, description: "task", isolation: "worktree", run_in_background: false };
  const { results, subagents } = await user.converse(claude, root, [{ name: "Agent", input }, ...search], {
    subagents: { [prompt]: [write("new"), ...search] },
  });
  for (const at of [1, 2]) {
    expect(shownIn(subagents[prompt]?.results[at])).toEqual(["new", "pkg/src/a", "top"]);
    expect(shownIn(results[at])).toEqual(["pkg/src/a", "top"]);
  }
});

test("in a worktree, by the client's roots alone, when hooks are off", async () => {
  const { user, root } = await setUp(FILES, "--accept-edits");
  writeJson(root, ".claude/settings.local.json", { disableAllHooks: true });
  const { results } = await user.converse(claude, root, [enterWorktree, write("new"), ...search.slice(0, 1)]);
  expect(shownIn(results[2])).toEqual(["new", "pkg/src/a", "top"]);
});

test("started in a fresh worktree, which has no node_modules, with only repo-search added to the path", async () => {
  const { user, root } = await setUp(FILES);
  const worktree = join(scratchFolder(), "fresh");
  git(root, "worktree", "add", "-q", worktree);
  const { results } = await user.converse(claude, root, [...search, claude.shell("printenv PATH")], {
    cwd: worktree,
    flags: ["--allowedTools", "Bash(printenv PATH)"],
  });
  for (const at of [0, 1]) expect(shownIn(results[at])).toEqual(["pkg/src/a", "top"]);
  const added = `${results[2]}`.split(":").filter((folder) => !user.env.PATH.split(":").includes(folder));
  expect(added.map((folder) => readdirSync(folder))).toEqual([["repo-search"]]);
  expect(JSON.stringify(readJson(root, ".claude/settings.json"))).not.toContain("npx");
});
