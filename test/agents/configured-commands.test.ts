/** What `init` writes really runs, and `doctor` notices when it does not. */
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ctl, git, makeRepo, makeTree, onWindows, programs, type Run, writeTree } from "../support/index.ts";
import { bashCall } from "./support/hook.ts";
import { connect } from "./support/mcp.ts";
import { installIn, linkPrograms, readJson, readText } from "./support/project.ts";

const SETTINGS = ".claude/settings.json";
const INIT = ["init", "--apply", "--read-lane", "--agent", "claude,codex,cursor,gemini"];

interface Handler {
  command: string;
  args: string[];
}

/** Uses the project's settings from `cwd`, as Claude Code would. */
async function expectWorking(root: string, cwd: string, env: Record<string, string> = {}): Promise<void> {
  const envFile = join(makeTree(), "env.sh");
  const run = ({ command, args }: Handler, payload = {}) =>
    execFileSync(command, args, {
      cwd,
      env: { ...process.env, ...env, CLAUDE_PROJECT_DIR: root, CLAUDE_ENV_FILE: envFile },
      input: JSON.stringify(payload),
      encoding: "utf8",
    });
  const { hooks, permissions } = readJson(root, SETTINGS);
  expect(permissions.allow.at(-1)).toBe("Bash(repo-search *)");
  const [introduce, startHost] = hooks.SessionStart.map((group: typeof hooks) => group.hooks[0]);
  expect(run(introduce, { hook_event_name: "SessionStart" })).toContain("repo-search '");
  const search = `. '${envFile}'; repo-search -e '=>' -e '$(exit 9); \`' .`;
  expect(run({ command: "sh", args: ["-c", search] })).toContain("a.js:1: a => b");

  const [guard] = hooks.PreToolUse[0].hooks;
  expect(run(guard, bashCall("repo-search a > b"))).toContain('"ask"');
  expect(run(guard, bashCall("repo-search '=>' | head"))).toContain('"allow"');
  onTestFinished(() => void ctl(root, ["index", "stop"]));
  run(startHost);
  expect(ctl(root, ["index", "status"]).stdout).toContain(root);

  const { command, args } = readJson(root, ".mcp.json").mcpServers["repo-search"];
  for (const variable of [{}, { CLAUDE_PROJECT_DIR: root }]) {
    const { answer } = await connect(cwd, { command, args, env: { ...env, ...variable } });
    expect(await answer("search", { pattern: "=>" })).toContain("a => b");
  }
}

const project = () =>
  makeRepo({ "sub/a.js": "a => b\n", "package.json": "{}", ".gitignore": "node_modules\n.claude\n" });

describe.skipIf(onWindows)("the commands work", () => {
  test("for a local install, in another clone and from a subfolder", async () => {
    const original = project();
    expect(installIn(original)(join(original, "sub"), ...INIT).status).toBe(0);
    for (const name of [
      SETTINGS,
      ".mcp.json",
      ".codex/config.toml",
      ".cursor/mcp.json",
      ".gemini/settings.json",
    ]) {
      expect(readText(original, name)).not.toContain(original);
    }
    const clone = join(makeTree(), "it's a $clone");
    renameSync(original, clone);
    await expectWorking(clone, join(clone, "sub"));
  });

  test("for an install in a package below the top", async () => {
    const root = project();
    expect(installIn(join(root, "sub"))(join(root, "sub"), ...INIT).status).toBe(0);
    await expectWorking(root, root);
  });

  test("for an install with no launcher, in a fresh worktree elsewhere", async () => {
    const root = project();
    expect(installIn(root)(root, ...INIT).status).toBe(0);
    rmSync(join(root, "node_modules/repo-search/dist/bin"), { recursive: true });
    git(root, "add", "--force", "sub", SETTINGS, ".mcp.json");
    git(root, "commit", "-qm", "set-up");
    const worktree = join(makeTree(), "tree");
    git(root, "worktree", "add", "-q", worktree);
    await expectWorking(worktree, join(worktree, "sub"));
  });

  test("for a global install", async () => {
    const root = project();
    const env = { PATH: linkPrograms(makeTree()) + delimiter + process.env.PATH };
    expect(ctl(root, INIT, { env }).status).toBe(0);
    expect(readJson(root, ".mcp.json").mcpServers["repo-search"].command).toBe("repo-search-ctl");
    await expectWorking(root, join(root, "sub"), env);
  });

  test("for a copy elsewhere, whatever its folder is called", async () => {
    const root = project();
    const elsewhere = installIn(join(makeTree(), "it's `a` (copy); &"));
    expect(elsewhere(root, ...INIT).status).toBe(0);
    await expectWorking(root, join(root, "sub"));
    expect(ctl(root, ["uninstall", "--apply"]).status).toBe(0);
    expect(readdirSync(root).sort()).toEqual([".git", ".gitignore", "package.json", "sub"]);
  });
});

describe("doctor", () => {
  const checksOf = (run: Run): { name: string; status: string; detail: string; fix?: string }[] =>
    JSON.parse(run.stdout).checks;
  function failures(run: Run): Record<string, string> {
    const failed = checksOf(run).filter(({ status }) => status === "failed");
    for (const { fix } of failed) expect(fix).toBeTruthy();
    expect(run.status).toBe(failed.length > 0 ? 1 : 0);
    return Object.fromEntries(failed.map(({ name, detail }) => [name, detail]));
  }
  const doctor = (root: string) => ctl(root, ["doctor", "--json"]);

  test("passes a project with no agent, and says how to set one up", () => {
    expect(ctl(project(), ["doctor"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^ok +addon.*init --apply/s),
    });
  });

  test.skipIf(onWindows)(
    "passes a full set-up, and fails each command once the package is broken or gone",
    () => {
      const root = project();
      const local = installIn(root);
      local(root, ...INIT);
      onTestFinished(() => void ctl(root, ["index", "stop"]));
      ctl(root, ["index", "start"]);
      const healthy = checksOf(doctor(root));
      expect(healthy.filter(({ status }) => status !== "ok")).toEqual([]);
      const servers = ["claude", "codex", "cursor", "gemini"].map((agent) => `${agent} MCP server`);
      expect(healthy.map(({ name }) => name)).toEqual(expect.arrayContaining([...servers, "index host"]));

      const dist = join(root, "node_modules/repo-search/dist");
      for (const name of readdirSync(dist)) if (name.endsWith(".node")) writeTree(dist, { [name]: "broken" });
      writeTree(dist, { "repo-search-hook.cjs": "" });
      expect(failures(local(root, "doctor", "--json"))).toMatchObject({
        addon: expect.stringContaining("cannot be loaded"),
        "claude MCP server": expect.stringContaining("cannot be loaded"),
        "claude PreToolUse hook": expect.stringContaining("did not answer"),
      });

      rmSync(join(dist, "repo-search-ctl.cjs"));
      expect(Object.keys(failures(doctor(root)))).toEqual(expect.arrayContaining(servers));
    },
  );

  test.skipIf(onWindows)(
    "finds a missing program, rule or hook, a switch that is off, and broken settings",
    () => {
      const root = project();
      ctl(root, ["init", "--apply"]);
      const { hooks } = readJson(root, SETTINGS);
      writeTree(root, {
        ".mcp.json": '{"mcpServers": {"repo-search": {"command": "./gone", "args": []}}}',
        [SETTINGS]: JSON.stringify({ hooks: { SessionStart: hooks.SessionStart }, disableAllHooks: true }),
      });
      expect(failures(doctor(root))).toEqual({
        "claude MCP server": expect.stringContaining("ENOENT"),
        "claude PreToolUse hook": expect.stringContaining("does not have it"),
        "claude allow rules": expect.stringContaining("mcp__repo-search__search"),
        "claude switches": expect.stringContaining("disableAllHooks"),
      });
      writeTree(root, { [SETTINGS]: "{" });
      expect(failures(doctor(root))["deny rules"]).toContain(join(root, SETTINGS));
    },
  );

  test("gives the path of the command", () => {
    const { command } = JSON.parse(doctor(project()).stdout);
    expect(command).toBe(onWindows ? programs.cli : programs.launcher);
  });

  test("finds a host that has died", () => {
    const root = project();
    onTestFinished(() => void ctl(root, ["index", "stop"]));
    process.kill(JSON.parse(ctl(root, ["index", "start", "--json"]).stdout).pid, "SIGKILL");
    expect(failures(doctor(root))).toEqual({ "index host": expect.stringContaining("does not answer") });
  });
});
