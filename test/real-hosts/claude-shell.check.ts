/** The hook and the allow rules, as Claude Code applies them. */
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { READ_RULES } from "../../src/setup/opt-ins.ts";
import { makeTree } from "../support/scratch.ts";
import { claude } from "./support/hosts.ts";
import { globalUser, marked, readJson, setUp, shownIn, writeJson } from "./support/project.ts";

test("any text is searched with no prompt, and a redirection or a substitution is asked about", async () => {
  const { user, root } = await setUp({ a: "a => $(b) hit a\n" }, "--accept-edits");
  const quiet = ["repo-search '=>'", "repo-search '$(b)' 2>&1 | head -5"];
  const risky = ["repo-search hit > out", "ls && 'repo-'search hit >out", "repo-search $(touch out)"];
  const { results, request } = await user.converse(claude, root, [...quiet, ...risky].map(claude.shell));
  expect(results.slice(0, 2).map(shownIn)).toEqual([["a"], ["a"]]);
  for (const result of results.slice(2)) expect(result).toContain("repo-search only reads");
  expect(request).toContain("--pattern-file");
  expect(existsSync(join(root, "out"))).toBe(false);
});

test("no hook is started for a command that does not concern it", async () => {
  const { user, root } = await setUp(marked("a"));
  const spy = makeTree({
    "spy.cjs": `if (process.argv[1] === "repo-search-hook") require("fs").appendFileSync(__dirname + "/log", ".")`,
  });
  const script = ["ls", "git status && cat a | wc -l", "repo-search hit"].map(claude.shell);
  await user.converse(claude, root, script, { env: { NODE_OPTIONS: `--require ${spy}/spy.cjs` } });
  // The start of the conversation, and the search.
  expect(readFileSync(join(spy, "log"), "utf8")).toBe("..");
});

test("--allow-reads allows what would prompt, and nothing that writes", async () => {
  const { user, root } = await setUp(marked("a"));
  const reads = READ_RULES.map((rule) => rule.slice("Bash(".length, -1).replace("*", "HEAD"));
  const writes = [
    "git cherry-pick HEAD",
    "git symbolic-ref HEAD refs/heads/x",
    "git ls-tree HEAD > out",
    "touch out",
  ];
  const script = [...reads, ...writes].map(claude.shell);
  const asked = async () => {
    const { results } = await user.converse(claude, root, script);
    return [...reads, ...writes].filter((_, at) => /approval/.test(`${results[at]}`));
  };
  expect(await asked()).toEqual([...reads, ...writes]);
  await user.run(root, "node_modules/.bin/repo-search-ctl", "init", "--apply", "--allow-reads");
  expect(await asked()).toEqual(writes);
});

test("--accept-edits lets it write, until uninstall", async () => {
  const { user, root } = await setUp({}, "--accept-edits");
  const write = (name: string) => [{ name: "Write", input: { file_path: join(root, name), content: "" } }];
  await user.converse(claude, root, write("first"));
  await user.run(root, "node_modules/.bin/repo-search-ctl", "uninstall", "--apply");
  await user.converse(claude, root, write("second"));
  expect(["first", "second"].filter((name) => existsSync(join(root, name)))).toEqual(["first"]);
});

test("the settings of 0.1 keep working, and init brings them up to date", async () => {
  const { user, root } = await setUp(marked("a"));
  const { settings, servers } = readJson(import.meta.dirname, "../agents/support/settings-0.1.json");
  writeJson(root, ".claude/settings.json", settings);
  writeJson(root, ".mcp.json", servers);
  const search = (command: string) =>
    user.converse(claude, root, [claude.tool("search", { pattern: "hit" }), claude.shell(`${command} hit`)]);
  expect((await search("npx --no-install repo-search")).results.map(shownIn)).toEqual([["a"], ["a"]]);
  await user.run(root, "node_modules/.bin/repo-search-ctl", "init", "--apply");
  expect((await search("repo-search")).results.map(shownIn)).toEqual([["a"], ["a"]]);
});

const pwsh = execSync("command -v pwsh || true", { encoding: "utf8" }).trim();

test.runIf(pwsh)("the PowerShell tool is covered too, where pwsh is installed", async () => {
  const { root } = await setUp({ a: "a => b hit a\n" }, "--accept-edits");
  const user = globalUser();
  const script = ["repo-search '=>'", "repo-search hit > out", "repo-search (New-Item out)"].map(
    (command) => ({
      name: "PowerShell",
      input: { command },
    }),
  );
  const env = { CLAUDE_CODE_USE_POWERSHELL_TOOL: "1", PATH: `${user.env.PATH}:${dirname(pwsh)}` };
  const { results } = await user.converse(claude, root, script, { env });
  expect(shownIn(results[0])).toEqual(["a"]);
  for (const result of results.slice(1)) expect(result).toContain("repo-search only reads");
  expect(existsSync(join(root, "out"))).toBe(false);
});
