/** Nothing that the user has withheld reaches the model, and the answer says whose rule it was. */
import { expect, test } from "vitest";
import { writeTree } from "../support/scratch.ts";
import { claude, codex, gemini, type Host } from "./support/hosts.ts";
import { globalUser, marked, setUp, shownIn, writeJson } from "./support/project.ts";

const search = (host: Host) => [
  host.tool("search", { pattern: "hit", no_ignore: true, glob: "!node_modules" }),
  host.shell("repo-search hit"),
];
const denying = (rule: string) => ({ permissions: { deny: [rule] } });

test("Claude Code: ask rules, and an organisation's cached and managed settings", async () => {
  const { user, root } = await setUp(marked("open", "keys/a", "cached/a", "managed/a"));
  writeJson(root, ".claude/settings.local.json", { permissions: { ask: ["Read(./keys/**)"] } });
  writeJson(user.home, ".claude/remote-settings.json", denying("Read(cached/**)"));
  const etc = { "claude-code/managed-settings.json": JSON.stringify(denying("Read(managed/**)")) };
  const named = [claude.tool("inventory", { paths: ["keys/a:1"] }), claude.shell("repo-search hit keys/a")];
  const { results } = await user.converse(claude, root, [...search(claude), ...named], { etc });
  expect(results.map(shownIn)).toEqual([["open"], ["open"], [], []]);
  for (const result of results) expect(result).toMatch(/ask rule in \S*settings\.local\.json.*\bRead\b/);
  for (const result of results.slice(0, 2)) {
    expect(result).toContain("remote-settings.json");
    expect(result).toContain("/etc/claude-code/managed-settings.json");
  }
});

test("Claude Code: the sandbox, in which a search is complete and lists what git would outside it", async () => {
  const paths = ["a.pem", "cred", "keys/a", "keys/public/a", "open", "sub/b.pem", "sub/c.key", "sub/keys/a"];
  const { user, root } = await setUp(marked(...paths));
  writeJson(root, ".claude/settings.local.json", {
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      filesystem: { denyRead: ["./keys", "*.pem", "**/*.key"], allowRead: ["./keys/public"] },
      credentials: { files: [{ path: "./cred", mode: "deny" }] },
    },
  });
  const { results } = await user.converse(
    claude,
    root,
    [claude.shell(`cat ${paths.join(" ")}`), ...search(claude), claude.shell("repo-search --files")],
    { flags: ["--allowedTools", "Bash"] },
  );
  const readable = ["keys/public/a", "open", "sub/b.pem", "sub/keys/a"];
  expect(results.slice(0, 3).map(shownIn)).toEqual([readable, readable, readable]);
  for (const result of results.slice(1)) {
    expect(result).toContain("settings.local.json");
    expect(result).not.toMatch(/Exit code|INCOMPLETE|\.bashrc|\.gitmodules/);
  }
});

test("Claude Code: the index host, outside the sandbox, gives nothing that only the sandbox hides", async () => {
  const { user, root } = await setUp(marked("open", "keys/a"));
  // No file holds these settings, and they let a command reach the index host's socket.
  const sandbox = {
    enabled: true,
    failIfUnavailable: true,
    filesystem: { denyRead: [`${root}/keys`] },
    network: { allowAllUnixSockets: true },
  };
  const script = [claude.tool("search", { pattern: "hit", path: "open" }), claude.shell("repo-search hit")];
  const { results } = await user.converse(claude, root, script, {
    flags: ["--settings", JSON.stringify({ sandbox })],
  });
  expect(results.map(shownIn)).toEqual([["open"], ["open"]]);
});

test("Codex: its permission profile, an administrator's denials, and a denial on its command line", async () => {
  const { root } = await setUp(
    marked("open", "keys/a", "sub/a.key", "managed/a", "flag/a"),
    "--agent",
    "codex",
  );
  const user = globalUser();
  const config = `default_permissions = "careful"
    [permissions.careful]
    extends = ":workspace"
    [permissions.careful.filesystem.":workspace_roots"]
    keys = "deny"
    "**/*.key" = "deny"\n`;
  writeTree(user.home, { ".codex/config.toml": config });
  const etc = { "codex/requirements.toml": `[permissions.filesystem]\ndeny_read = ["${root}/managed"]\n` };
  const { results } = await user.converse(codex, root, search(codex), { etc });
  for (const result of results) {
    expect(shownIn(result)).toEqual(["flag/a", "open"]);
    expect(result).toContain(".codex/config.toml");
    expect(result).toContain("/etc/codex/requirements.toml");
  }
  expect(results[1]).toContain("exited with code 0");

  const flags = ["-c", `permissions.careful.filesystem.${root}/flag="deny"`];
  const overridden = await user.converse(codex, root, search(codex), { etc, flags });
  expect(overridden.results.map(shownIn)).toEqual([["open"], ["open"]]);
});

test("Codex: a profile that hides the agents' own settings does not stop the command", async () => {
  const { root } = await setUp(marked("open"), "--agent", "codex");
  const user = globalUser();
  const config = `default_permissions = "careful"
    [permissions.careful]
    extends = ":workspace"
    filesystem = { "~/.claude" = "deny", "~/.codex/config.toml" = "deny" }\n`;
  writeTree(user.home, { ".codex/config.toml": config, ".claude/settings.json": "{}" });
  const { results } = await user.converse(codex, root, search(codex));
  expect(results.map(shownIn)).toEqual([["open"], ["open"]]);
});

test("Gemini CLI: .geminiignore, and not the files of another host", async () => {
  const ignores = { ".geminiignore": "keys/*\n!keys/public\n", ".cursorignore": "open\n" };
  const { root } = await setUp(
    { ...marked("open", "keys/a", "keys/public"), ...ignores },
    "--agent",
    "gemini",
  );
  const flags = ["--allowed-tools", "run_shell_command"];
  const { results } = await globalUser().converse(gemini, root, search(gemini), { flags });
  for (const result of results) {
    expect(shownIn(result)).toEqual(["keys/public", "open"]);
    expect(result).toContain(".geminiignore");
  }
});
