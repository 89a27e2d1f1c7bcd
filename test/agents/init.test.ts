import { chmodSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { describe, expect, onTestFinished, test } from "vitest";
import { jsonWithComments } from "../../src/setup/json-draft.ts";
import { property } from "../engine/property.ts";
import {
  ctl,
  makeRepo,
  makeTree,
  onWindows,
  programs,
  runNode,
  type Tree,
  writeTree,
} from "../support/index.ts";
import { readJson, readText, snapshot } from "./support/project.ts";

const SETTINGS = ".claude/settings.json";
const ALL = ["--agent", "claude,codex,cursor,gemini"];

function succeed(root: string, ...args: string[]): string {
  const run = ctl(root, args);
  expect(run, run.stderr).toMatchObject({ status: 0 });
  return run.stdout;
}

const THEIR_HOOK = { matcher: "Bash", hooks: [{ type: "command", command: "lint" }] };
const THEIRS = {
  zebra: 1,
  permissions: { defaultMode: "plan", allow: ["Bash(ls *)"], deny: ["Read(.env)"] },
  hooks: { PreToolUse: [THEIR_HOOK] },
  apple: "é",
};
const LIVED_IN: Tree = {
  [SETTINGS]: `\ufeff${JSON.stringify(THEIRS, null, "\t").replaceAll("\n", "\r\n")}`,
  ".claude/settings.local.json": "{}",
  ".mcp.json": '{"mcpServers":{"other":{"command":"x"}},"10":1e3,"2":12345678901234567890}',
  ".codex/config.toml": '# mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "x" # too\r\n',
  ".cursor/mcp.json": Buffer.from('\ufeff{\n    "mcpServers": {\n        "other": {}\n    }\n}\n', "utf16le"),
  ".gemini/settings.json": '{\n  // mine\n  "theme": "dark" // too\n}\n',
};

test("previews without --apply, and writes nothing", () => {
  const root = makeRepo();
  expect(succeed(root, "init")).toMatch(/\.mcp\.json.*settings\.json.*mcp__repo-search__search.*--apply/s);
  expect(snapshot(root)).toEqual({});
  succeed(root, "init", "--apply");
  const applied = snapshot(root);
  expect(succeed(root, "uninstall")).toMatch(/- mcpServers.*--apply/s);
  expect(snapshot(root)).toEqual(applied);
});

test("merges into the top of the repository, keeping keys, order, indentation, line endings and mode", () => {
  const root = makeRepo({ ...LIVED_IN, "sub/": "" });
  chmodSync(join(root, SETTINGS), 0o660);
  const { mode } = statSync(join(root, SETTINGS));
  succeed(join(root, "sub"), "init", "--apply", ...ALL);

  const text = readText(root, SETTINGS);
  const settings = JSON.parse(text.slice(1));
  expect(text).toBe(`\ufeff${JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")}`);
  expect(Object.keys(settings)).toEqual(Object.keys(THEIRS));
  expect(settings.permissions).toEqual({
    ...THEIRS.permissions,
    allow: [
      "Bash(ls *)",
      "mcp__repo-search__search",
      "mcp__repo-search__files",
      "mcp__repo-search__inventory",
      "PowerShell(repo-search *)",
      "Bash(repo-search *)",
    ],
  });
  expect(settings.hooks.PreToolUse).toEqual([
    THEIR_HOOK,
    ...["Bash", "PowerShell", "mcp__repo-search__.*"].map((matcher) => expect.objectContaining({ matcher })),
  ]);
  expect(statSync(join(root, SETTINGS)).mode).toBe(mode);
  expect(readText(root, ".claude/settings.local.json")).toBe("{}");
  expect(readJson(root, ".mcp.json").mcpServers["repo-search"]).toMatchObject({
    type: "stdio",
    alwaysLoad: true,
  });
  expect(Object.keys(parseToml(readText(root, ".codex/config.toml")).mcp_servers as object)).toEqual([
    "other",
    "repo-search",
  ]);
  expect(readText(root, ".gemini/settings.json")).toContain(
    '"dark", // too\n  "mcpServers": {\n    "repo-search"',
  );
});

test.each([
  ["an empty project", {}],
  ["a lived-in project", LIVED_IN],
])("in %s a second run changes nothing, and uninstall gives back every byte", (_, tree) => {
  const root = makeRepo(tree);
  const before = snapshot(root);
  succeed(root, "init", "--apply", "--read-lane", ...ALL);
  const { ino, mtimeMs } = statSync(join(root, SETTINGS));
  expect(succeed(root, "init", "--apply", "--read-lane", ...ALL)).toContain("Nothing to change");
  expect(statSync(join(root, SETTINGS))).toMatchObject({ ino, mtimeMs });
  succeed(root, "uninstall", "--apply", ...ALL);
  expect(snapshot(root)).toEqual(before);
});

const members = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), {
  minKeys: 1,
  noNullPrototype: true,
});
const layouts = fc.tuple(
  fc.constantFrom("", " ", "    ", "\t"),
  fc.constantFrom("\n", "\r\n", " /* , */\n", " // ,\n"),
);

property(
  "adding to JSON in any layout changes only that, and removing undoes it",
  300,
  fc.tuple(members, layouts),
  ([inner, [indent, lineEnd]]) => {
    const text = JSON.stringify({ inner, list: [inner] }, null, indent).replaceAll("\n", lineEnd);
    const draft = jsonWithComments("file", text);
    const before = draft.get([]) as { inner: object; list: object[] };
    draft.add(["inner", "our key"], { a: [1] });
    draft.append(["list"], "$&");
    expect(draft.get([])).toEqual({
      inner: { ...before.inner, "our key": { a: [1] } },
      list: [...before.list, "$&"],
    });
    draft.remove(["inner", "our key"]);
    draft.remove(["list", 1]);
    expect(draft.text).toBe(text);
  },
);

test("--read-lane is switched on and off in the one hook", () => {
  const root = makeRepo();
  const isForBash = ({ matcher }: { matcher: string }) => matcher === "Bash";
  const guards = () =>
    JSON.stringify(readJson(root, SETTINGS).hooks.PreToolUse.filter(isForBash)).match(
      /repo-search-hook|--read-lane/g,
    );
  succeed(root, "init", "--apply");
  succeed(root, "init", "--apply", "--read-lane");
  expect(guards()).toEqual(["repo-search-hook", "--read-lane"]);
  succeed(root, "init", "--apply");
  expect(guards()).toEqual(["repo-search-hook"]);
});

test("the set-up of 0.1 is replaced by init, and removed by uninstall", () => {
  const { settings, servers, gemini, codex } = readJson(import.meta.dirname, "support/settings-0.1.json");
  const saved = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const old = {
    [SETTINGS]: saved(settings),
    ".mcp.json": saved(servers),
    ".gemini/settings.json": saved(gemini),
    ".codex/config.toml": codex,
  };
  const [updated, fresh, removed] = [makeRepo(old), makeRepo(), makeRepo(old)];
  for (const root of [updated, fresh]) succeed(root, "init", "--apply", ...ALL);
  expect(snapshot(updated)).toEqual(snapshot(fresh));
  succeed(removed, "uninstall", "--apply");
  expect(snapshot(removed)).toEqual({});
});

describe("--allow-reads and --accept-edits", () => {
  test("are separate, outlast a later init, and uninstall gives back the user's own mode and rules", () => {
    const permissions = { defaultMode: "plan", allow: ["Bash(git ls-tree *)", "Bash(ls *)"] };
    const root = makeRepo({ [SETTINGS]: JSON.stringify({ permissions }) });
    const before = snapshot(root);
    const now = () => readJson(root, SETTINGS).permissions;
    expect(succeed(root, "init", "--allow-reads", "--accept-edits")).toMatch(/git show-ref.*acceptEdits/s);
    expect(snapshot(root)).toEqual(before);

    succeed(root, "init", "--apply", "--allow-reads");
    expect(now()).toEqual({ defaultMode: "plan", allow: expect.arrayContaining(["Bash(git show-ref *)"]) });
    const { allow } = now();
    succeed(root, "init", "--apply", "--accept-edits");
    expect(now()).toEqual({ defaultMode: "acceptEdits", allow });
    for (const flags of [[], ["--allow-reads", "--accept-edits"]]) {
      expect(succeed(root, "init", "--apply", ...flags)).toContain("Nothing to change");
    }
    succeed(root, "uninstall", "--apply");
    expect(snapshot(root)).toEqual(before);
  });

  test("a mode that the user had set is not init's to remove", () => {
    const root = makeRepo({ [SETTINGS]: '{"permissions": {"defaultMode": "acceptEdits"}}' });
    const before = snapshot(root);
    succeed(root, "init", "--apply", "--accept-edits");
    succeed(root, "uninstall", "--apply");
    expect(snapshot(root)).toEqual(before);
  });

  test.each(["--allow-reads", "--accept-edits"])("%s is refused where prompts are bypassed", (flag) => {
    const home = makeTree({ [SETTINGS]: '{"permissions": {"defaultMode": "bypassPermissions"}}' });
    const root = makeRepo();
    const run = ctl(root, ["init", "--apply", flag], { env: { HOME: home, USERPROFILE: home } });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("bypassPermissions") });
    expect(snapshot(root)).toEqual({});
  });
});

test.skipIf(onWindows)(
  "--user writes only the user's own settings, which doctor tries and uninstall gives back",
  () => {
    const home = makeTree(LIVED_IN);
    const root = makeRepo();
    const run = (...args: string[]) => ctl(root, args, { env: { HOME: home } });
    onTestFinished(() => void run("index", "stop"));
    const before = snapshot(home);
    expect(run("init", "--user", "--apply", ...ALL).status).toBe(0);
    const changed = Object.entries(snapshot(home)).filter(([name, text]) => before[name] !== text);
    expect(changed.map(([name]) => name).sort()).toEqual([
      SETTINGS,
      ".codex/config.toml",
      ".cursor/mcp.json",
      ".gemini/settings.json",
    ]);
    expect(snapshot(root)).toEqual({});
    expect(run("doctor").stdout.match(/^ok +(claude plugin|\w+ MCP server of the user)/gm)).toHaveLength(4);
    expect(run("init", "--user", "--accept-edits").status).toBe(2);
    expect(run("uninstall", "--user", "--apply").status).toBe(0);
    expect(snapshot(home)).toEqual(before);
  },
);

test("uninstall keeps what was added later, and a server of the same name that is not init's", () => {
  const root = makeRepo();
  succeed(root, "init", "--apply", "--agent", "claude", "--agent", "codex");
  const settings = readJson(root, SETTINGS);
  settings.permissions.allow.push("Bash(npx repo-search *)");
  settings.hooks.PreToolUse[0].hooks.push(...THEIR_HOOK.hooks);
  const servers = '{"mcpServers":{"repo-search":{"command":"mine","args":[]}}}';
  const codex = `${readText(root, ".codex/config.toml")}# mine\n[tui]\nx = 1\n`;
  writeTree(root, {
    [SETTINGS]: JSON.stringify(settings),
    ".mcp.json": servers,
    ".codex/config.toml": codex,
  });

  expect(succeed(root, "uninstall", "--apply")).toContain("kept mcpServers.repo-search");
  expect(readJson(root, SETTINGS)).toEqual({
    permissions: { allow: ["Bash(npx repo-search *)"] },
    hooks: { PreToolUse: [THEIR_HOOK] },
  });
  expect(readText(root, ".mcp.json")).toBe(servers);
  expect(readText(root, ".codex/config.toml")).toBe("# mine\n[tui]\nx = 1\n");
});

describe("stops with nothing written", () => {
  function expectRefusal(root: string, name: string): void {
    const before = snapshot(root);
    const run = ctl(root, ["init", "--apply", ...ALL]);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(join(root, name)) });
    expect(snapshot(root)).toEqual(before);
  }

  test.each([
    [SETTINGS, '{"a": 1,}'],
    [SETTINGS, "// comment\n{}"],
    [SETTINGS, '{"permissions": {"allow": "Bash"}}'],
    [SETTINGS, '{"hooks": []}'],
    [SETTINGS, '{"hooks": {"PreToolUse": [{"hooks": [{"command": "sudo repo-search-hook"}]}]}}'],
    [SETTINGS, Buffer.from('{"a": "caf\xe9"}', "latin1")],
    [".mcp.json", '{"mcpServers": {"repo-search": {"command": "other"}}}'],
    [".mcp.json", '{"mcpServers": null}'],
    [".codex/config.toml", "model = "],
    [".codex/config.toml", '[mcp_servers."repo-search"]\ncommand = "other"\n'],
    [".codex/config.toml", "mcp_servers = { other = {} }\n"],
    [".gemini", "a file"],
  ])("on %s holding %s", (name, contents) => {
    expectRefusal(makeRepo({ [name]: contents }), name);
  });

  test.skipIf(onWindows).each([
    [".claude", "."],
    [SETTINGS, "settings.json"],
    [".mcp.json", "missing"],
  ])("when %s is a symlink", (name, target) => {
    const elsewhere = makeTree({ "settings.json": "{}" });
    const root = makeRepo(name === SETTINGS ? { ".claude/": "" } : {});
    symlinkSync(join(elsewhere, target), join(root, name));
    expectRefusal(root, name);
    expect(snapshot(elsewhere)).toEqual({ "settings.json": "{}" });
  });

  test("in the home folder, and on bad usage", () => {
    const home = makeTree();
    expect(ctl(home, ["init", "--apply"], { env: { HOME: home, USERPROFILE: home } }).status).toBe(1);
    for (const extra of [["--agent", "vim"], ["--aply"], ["--agent", "codex", "--read-lane"]]) {
      expect(ctl(home, ["init", "--apply", ...extra]).status).toBe(2);
    }
    expect(snapshot(home)).toEqual({});
  });
});

test.each([
  ["writeSync", 1],
  ["renameSync", 1],
  ["writeSync", 2],
  ["renameSync", 2],
])("killed in %s number %i, it leaves each file old or new, and a second run finishes", (call, nth) => {
  const finished = makeRepo(LIVED_IN);
  succeed(finished, "init", "--apply");
  const root = makeRepo(LIVED_IN);
  const killer = `const fs = require("fs"), real = fs.${call}; let calls = 0;
    fs.${call} = (...args) => {
      if (++calls < ${nth}) return real(...args);
      if (typeof args[0] === "number") real(args[0], args[1].subarray(0, 20));
      process.kill(process.pid, "SIGKILL");
    };`;
  const preload = join(makeTree({ "kill.cjs": killer }), "kill.cjs");
  expect(runNode(["-r", preload, programs.ctl, "init", "--apply"], { cwd: root }).status).not.toBe(0);

  expect(readText(root, SETTINGS)).toBe(LIVED_IN[SETTINGS]);
  expect(readText(root, ".mcp.json")).toBe(
    nth === 1 ? LIVED_IN[".mcp.json"] : readText(finished, ".mcp.json"),
  );
  succeed(root, "init", "--apply");
  expect(snapshot(root)).toMatchObject(snapshot(finished));
});
