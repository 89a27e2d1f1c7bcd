/** What has to hold under each host, set up for the user from a global install. */
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, scratchFolder, type Tree, writeTree } from "../support/scratch.ts";
import { claude, claudeWithPlugin, codex, gemini, type Host } from "./support/hosts.ts";
import type { Script } from "./support/model.ts";
import { committed, globalUser, marked, setUp, shownIn } from "./support/project.ts";

async function converse(host: Host, tree: Tree, script: Script) {
  const user = globalUser();
  const root = committed(tree);
  await user.run(root, "repo-search-ctl", "init", "--user", "--agent", host.name, "--apply");
  // Only Claude Code's set-up allows the command. Codex needs no rule, since it has a sandbox.
  const flags = host === gemini ? ["--allowed-tools", "run_shell_command"] : [];
  return user.converse(host, root, script, { flags });
}

test.each([claude, codex, gemini])(
  "$name: after init in a project, every tool answers with no prompt",
  async (host) => {
    const { user, root } = await setUp(marked("a", "sub/b"), "--agent", host.name);
    const worktree = join(scratchFolder(), "tree");
    git(root, "worktree", "add", "-q", worktree);
    writeTree(worktree, marked("new"));
    const { results, tools } = await user.converse(host, root, [
      host.tool("search", { pattern: "HIT", ignore_case: true, context: 1 }),
      host.tool("files", { path: "sub" }),
      host.tool("inventory", { paths: ["a", "sub/b:1"], contents: true }),
      host.tool("search", { pattern: "hit", cwd: worktree }),
    ]);
    expect(shownIn(results[0])).toEqual(["a", "sub/b"]);
    expect(results[1]).toMatch(/^sub\/b$/m);
    expect(shownIn(results[2])).toEqual(["a", "sub/b"]);
    expect(shownIn(results[3])).toEqual(["a", "new", "sub/b"]);
    expect(JSON.stringify(tools).includes('"-i":{"type":"boolean","description":"Ignore')).toBe(
      host === claude,
    );
  },
);

const SANDBOX = { ".claude/settings.json": '{"sandbox": {"enabled": true, "failIfUnavailable": true}}' };

describe.each([
  ["Claude Code", claudeWithPlugin, {}],
  ["Claude Code's sandbox", claudeWithPlugin, SANDBOX],
  ["Codex", codex, {}],
  ["Gemini CLI", gemini, {}],
])("%s", (_, host, settings) => {
  const numbers = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const rowsIn = (text = "") => [...text.matchAll(/hit (\d+) x{180}$/gm)].map(([, number]) => Number(number));
  const offsetIn = (text = "") =>
    Number(/^INCOMPLETE.*continue with (?:offset:|--offset) (\d+)/m.exec(text)?.[1]);
  const long = {
    long: `${numbers(1, 400)
      .map((number) => `hit ${number} ${"x".repeat(180)}`)
      .join("\n")}\n`,
  };

  test("no row is cut out of an answer, and its offset leads to the next", async () => {
    const { results } = await converse(host, { ...long, ...settings }, [
      host.shell("repo-search hit"),
      (seen) => host.shell(`repo-search hit --offset ${offsetIn(seen[0])}`),
      host.tool("search", { pattern: "hit" }),
      (seen) => host.tool("search", { pattern: "hit", offset: offsetIn(seen[2]), max_output_bytes: 65_536 }),
      host.shell("repo-search hit --max 390"),
      host.shell("repo-search --inventory --contents long"),
    ]);
    for (const [first, second] of [results.slice(0, 2), results.slice(2, 4)]) {
      expect(offsetIn(first)).toBeGreaterThan(30);
      expect(rowsIn(first)).toEqual(numbers(1, offsetIn(first)));
      expect(rowsIn(second)).toEqual(numbers(offsetIn(first) + 1, offsetIn(second)));
    }
    expect(rowsIn(results[4])).toEqual(numbers(1, offsetIn(results[4])));
    expect(rowsIn(results[5])).toEqual(numbers(1, Number(/--lines (\d+)-/.exec(`${results[5]}`)?.[1]) - 1));
  });

  test("a list is sized for the model, but not for a pipe", async () => {
    const names = numbers(1000, 1499).map((number) => `many/${number}${"-".repeat(100)}`);
    const { results } = await converse(host, { ...marked(...names), ...settings }, [
      host.shell("repo-search --files many"),
      host.shell("repo-search --files many | wc -l"),
    ]);
    expect(results[0]?.match(/many\/\d+-+/g)).toEqual(names.slice(0, offsetIn(results[0])));
    expect(results[1]).toMatch(/\b500$/m);
  });
});
