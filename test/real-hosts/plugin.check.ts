/** The Claude Code plugin: one install for every project, which never runs beside a project's own set-up. */
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { CLAUDE_PROGRAM, claude, claudeWithPlugin } from "./support/hosts.ts";
import { committed, globalUser, marked, setUp, shownIn, writeJson } from "./support/project.ts";
import { User } from "./support/user.ts";

const FILES = marked("a", "sub/b");
const PACKAGE = join(inject("installs").global, "lib/node_modules/repo-search");
const search = (host = claudeWithPlugin) => [
  host.tool("search", { pattern: "hit" }),
  host.shell("repo-search hit"),
];

const ourTools = (tools: unknown[]) =>
  (tools as { name: string }[]).map(({ name }) => name).filter((name) => /repo-search__search/.test(name));
const introductions = (request: string) => request.split("This project has repo-search").length - 1;

test("installed with Claude Code's own commands, it serves a subfolder and a worktree with no prompt", async () => {
  const user = new User();
  const root = committed(FILES);
  await user.run(root, CLAUDE_PROGRAM, "plugin", "validate", join(PACKAGE, "plugin"));
  await user.run(root, CLAUDE_PROGRAM, "plugin", "marketplace", "add", PACKAGE);
  await user.run(root, CLAUDE_PROGRAM, "plugin", "install", "repo-search@repo-search");
  const script = [
    ...search(),
    { name: "EnterWorktree", input: { name: "task" } },
    ...search(),
    { name: "Skill", input: { skill: "repo-search:repo-search" } },
  ];
  const { results, request } = await user.converse(claude, root, script, { cwd: join(root, "sub") });
  expect(results.slice(0, 2).map(shownIn)).toEqual([["sub/b"], ["sub/b"]]);
  expect(results[3]).toContain(`in ${root}/.claude/worktrees/task`);
  for (const at of [3, 4]) expect(shownIn(results[at])).toContain("sub/b");
  expect(request).toContain("Where is it defined?");
});

test("a copy with no build, as a git marketplace gives, runs the global install and allows only searching", async () => {
  const copy = scratchFolder();
  cpSync(join(PACKAGE, "plugin"), join(copy, "plugin"), { recursive: true });
  const root = committed(FILES);
  const refused = ["repo-search hit > out", "repo-search hit; touch out", "cd .. && repo-search hit"];
  const script = [...search(), ...["cd sub && repo-search hit | head -3", ...refused].map(claude.shell)];
  const { results } = await globalUser().converse(claude, root, script, {
    flags: ["--plugin-dir", join(copy, "plugin")],
  });
  expect(results.map(shownIn)).toEqual([["a", "sub/b"], ["a", "sub/b"], ["sub/b"], [], [], []]);
  expect([root, join(root, "sub")].filter((folder) => existsSync(join(folder, "out")))).toEqual([]);
});

test("the user's own rules against repo-search still hold", async () => {
  const root = committed(FILES);
  const permissions = { deny: ["Bash(repo-search *)"], ask: ["mcp__plugin_repo-search_repo-search__search"] };
  writeJson(root, ".claude/settings.json", { permissions });
  const { results } = await new User().converse(claude, root, search(), {
    flags: ["--plugin-dir", join(PACKAGE, "plugin")],
  });
  expect(results).toEqual([
    expect.stringContaining("haven't granted"),
    expect.stringContaining("has been denied"),
  ]);
});

test.each([
  [".", ["a", "sub/b"]],
  ["sub", ["sub/b"]],
])("started in %s of a project that is set up, there is one server and one hook", async (start, expected) => {
  const { root } = await setUp(FILES);
  const user = globalUser();
  await user.run(root, "repo-search-ctl", "init", "--user", "--apply");
  const { results, tools, request } = await user.converse(claude, root, search(claude), {
    cwd: join(root, start),
  });
  expect(results.map(shownIn)).toEqual([expected, expected]);
  expect(ourTools(tools)).toEqual(["mcp__repo-search__search"]);
  expect(introductions(request)).toBe(1);
  expect(request).not.toContain("mcp__plugin_repo-search");
});

test("started in the home folder, it shows nothing until the agent is in a repository", async () => {
  const user = globalUser();
  cpSync(committed(FILES), join(user.home, "project"), { recursive: true });
  await user.run(user.home, "repo-search-ctl", "init", "--user", "--apply");
  const [tool] = search();
  const { results } = await user.converse(claude, user.home, [tool, claude.shell("cd project"), tool]);
  expect(results[0]).toContain("started in no project");
  expect(shownIn(results[2])).toEqual(["a", "sub/b"]);
});
