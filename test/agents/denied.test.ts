import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  cli,
  cliJson,
  ctl,
  git,
  library,
  makeRepo,
  makeTree,
  onWindows,
  onWine,
  type Tree,
  writeTree,
} from "../support/index.ts";
import { connect } from "./support/mcp.ts";

const denying = (...deny: string[]) => JSON.stringify({ permissions: { deny } });
const PATHS = [
  ".env",
  ".env.example",
  "config/key.pem",
  "pkg/.env",
  "pkg/config/key.pem",
  "pkg/secrets/a",
  "secrets/a",
];
const FILES = Object.fromEntries(PATHS.map((path) => [path, "mark\n"]));
const SETTINGS = ".claude/settings.json";
const project = (rules: string[], more: Tree = {}) =>
  makeRepo({ ...FILES, [SETTINGS]: denying(...rules), ...more });

const found = (cwd: string, env = {}, ...args: string[]): string[] =>
  cliJson(cwd, ["-l", "mark", ...args], { env }).json.files;
const hidden = (root: string, env = {}) => {
  const files = found(root, env);
  return PATHS.filter((path) => !files.includes(path));
};
const homeAt = (home: string) => ({ HOME: home, USERPROFILE: home });

test.each([
  [["Read(.env)"], [".env", "pkg/.env"]],
  [["Read(./.env)"], [".env", "pkg/.env"]],
  [["Read(/.env)"], [".env"]],
  [["Read(./secrets/**)"], ["pkg/secrets/a", "secrets/a"]],
  [["Read(/secrets/)"], ["secrets/a"]],
  [["Read(config/*.pem)"], ["config/key.pem"]],
  [["Read(**/*.pem)"], ["config/key.pem", "pkg/config/key.pem"]],
  [["Read(//**/pkg/.env)"], ["pkg/.env"]],
  [
    ["Read(.env*)", "Read(!.env.example)"],
    [".env", "pkg/.env"],
  ],
  [
    ["Read(/.env*)", "Read(!.env.example)"],
    [".env", ".env.example"],
  ],
  [["Edit(.env)", "Bash(cat .env)", "ReadMcpResource"], []],
])("%j hides %j", (rules, expected) => {
  expect(hidden(project(rules))).toEqual(expected);
});

test("a bare Read denies everything", () => {
  const run = cliJson(project(["Read"]), ["mark"]);
  expect([run.status, run.json.error.code]).toEqual([1, "denied"]);
});

const MANAGED_FOLDER = onWindows
  ? "C:\\Program Files\\ClaudeCode"
  : process.platform === "darwin"
    ? "/Library/Application Support/ClaudeCode"
    : "/etc/claude-code";

/** A preload that shows the folder `managed` beside it in place of the machine's own. */
const REDIRECT_MANAGED_FOLDER = `
  const fs = require("node:fs");
  const redirect = (path) => path.replace?.(${JSON.stringify(MANAGED_FOLDER)}, __dirname + "/managed") ?? path;
  for (const name of ["existsSync", "readdirSync", "readFileSync", "statSync"]) {
    const real = fs[name];
    fs[name] = (path, ...rest) => real(redirect(path), ...rest);
  }`;

describe("where rules come from", () => {
  test("local settings, the user's, and those in CLAUDE_CONFIG_DIR all add up", () => {
    const root = project(["Read(!*.pem)"], { ".claude/settings.local.json": denying("Read(/.env)") });
    const home = makeTree({ [SETTINGS]: denying("Read(*.pem)", "Read(/secrets/**)") });
    const CLAUDE_CONFIG_DIR = makeTree({ "settings.json": denying("Read(pkg/secrets/a)") });
    expect(hidden(root, { ...homeAt(home), CLAUDE_CONFIG_DIR })).toEqual([
      ".env",
      "config/key.pem",
      "pkg/config/key.pem",
      "pkg/secrets/a",
    ]);
  });

  test("managed settings and their drop-ins count, and no project lifts them", () => {
    const base = makeTree({
      "managed/managed-settings.json": denying("Read(*.pem)"),
      "managed/managed-settings.d/10-secrets.json": denying("Read(/secrets/**)"),
      "managed/managed-settings.d/.hidden.json": denying("Read(.env)"),
      "managed/managed-settings.d/old.json.bak": denying("Read(.env)"),
      "redirect.cjs": REDIRECT_MANAGED_FOLDER,
    });
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(base, "redirect.cjs"))}` };
    expect(hidden(project(["Read(!*.pem)"]), env)).toEqual([
      "config/key.pem",
      "pkg/config/key.pem",
      "secrets/a",
    ]);
  });

  test("a subfolder or a nested repository lifts no rule, the project's or the user's", () => {
    const root = project(["Read(pkg/config/**)", "Read(/secrets)"]);
    const env = homeAt(makeTree({ [SETTINGS]: denying("Read(.env*)", "Read(pkg/secrets/a)") }));
    expect(found(join(root, "pkg"), env, "..")).toEqual(["../config/key.pem"]);
    git(join(root, "pkg"), "init", "--quiet");
    expect(found(join(root, "pkg"), env)).toEqual([]);
  });

  test("nor does a subfolder of a project that is no repository", () => {
    const env = homeAt(
      makeTree({ [SETTINGS]: denying("Read(pkg/config/*)", "Read(.env)", "Read(secrets/**)") }),
    );
    expect(found(join(makeTree(FILES), "pkg"), env)).toEqual([]);
  });

  test("CLAUDE_PROJECT_DIR brings its rules along", () => {
    const root = project([], { [`pkg/${SETTINGS}`]: denying("Read(/secrets/**)") });
    expect(hidden(root, { CLAUDE_PROJECT_DIR: join(root, "pkg") })).toEqual(["pkg/secrets/a"]);
  });

  test("a linked worktree obeys the main checkout's local settings", () => {
    const root = project([]);
    git(root, "add", "-A");
    git(root, "commit", "-qm", "files");
    writeTree(root, { ".claude/settings.local.json": denying("Read(/.env)") });
    const worktree = join(makeTree(), "tree");
    git(root, "worktree", "add", "-q", worktree);
    expect(hidden(worktree)).toEqual([".env"]);
  });

  test.skipIf(onWindows)("glob characters and symlinks in the home and project paths lift no rule", () => {
    const home = join(makeTree(), "h[o]me {a,b}*\\");
    writeTree(home, { [SETTINGS]: denying("Read(~/p*/secrets/**)") });
    const root = join(home, "p[1]?");
    writeTree(root, { ...FILES, [SETTINGS]: denying("Read(/.env)", "Read(config/key.pem)") });
    const link = join(makeTree(), "link");
    symlinkSync(home, link);
    for (const each of [home, link])
      expect(hidden(root, homeAt(each))).toEqual([".env", "config/key.pem", "secrets/a"]);
  });

  test.each([
    ["a BOM and CRLF", (text: string) => `\ufeff${text.replaceAll("{", "{\r\n")}\r\n`],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("settings saved with %s count", (_, save) => {
    expect(hidden(project([], { [SETTINGS]: save(denying("Read(/.env)")) }))).toEqual([".env"]);
  });
});

describe("settings that cannot be used", () => {
  test.each([
    '{"env": {"TOKEN": hunter2}}',
    "[]",
    '{"permissions": []}',
    '{"permissions": {"deny": "Read(.env)"}}',
    denying("Read(.env"),
  ])("%s stops the search, naming the file and quoting none of it", (text) => {
    const root = project([], { [SETTINGS]: text });
    const run = cli(root, ["mark"]);
    expect(run).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(join(root, SETTINGS)),
    });
    expect(run.stderr).not.toContain("hunter2");
  });

  test.skipIf(onWindows)("a FIFO is refused at once; an empty file or /dev/null holds no rules", () => {
    const root = project([], { [SETTINGS]: "" });
    const local = join(root, ".claude/settings.local.json");
    symlinkSync("/dev/null", local);
    expect(hidden(root)).toEqual([]);
    rmSync(local);
    execFileSync("mkfifo", [local]);
    expect(cli(root, ["mark"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not a regular file"),
    });
  });
});

describe("every way in", () => {
  test.skipIf(onWine)("the CLI, in each mode and lane, and through a symlink", () => {
    const root = project(["Read(secrets/**)"]);
    symlinkSync(join(root, "secrets"), join(root, "link"), "junction");
    for (const args of [
      ["mark", "--no-ignore"],
      ["-c", "mark"],
      ["--files", "-g", "**/a"],
    ]) {
      expect(cli(root, args).stdout).not.toContain("secrets/a");
    }
    for (const path of ["secrets/a", "link/a", "pkg/../secrets/a"]) {
      for (const args of [
        ["mark", path],
        ["--inventory", path],
        ["--pattern-file", path],
        ["x", "--paths-file", path],
      ]) {
        const run = cliJson(root, args);
        expect([run.status, run.json.error?.code], args.join(" ")).toEqual([1, "denied"]);
      }
    }
  });

  test("the CLI through a host that was started before the rule was written", () => {
    const root = project([]);
    onTestFinished(() => void ctl(root, ["index", "stop"]));
    expect(ctl(root, ["index", "start", "--wait"]).status).toBe(0);
    writeTree(root, { [SETTINGS]: denying("Read(.env*)", "Read(/pkg)", "Read(*.pem)") });
    expect(cliJson(root, ["-l", "mark"]).json).toMatchObject({
      files: ["secrets/a"],
      stats: { engine: "index" },
    });
  });

  test("the MCP server, which reads the rules again for each call", async () => {
    const root = project([]);
    const { answer, refusal } = await connect(root);
    expect(await answer("search", { pattern: "mark" })).toContain("key.pem");
    writeTree(root, { [SETTINGS]: denying("Read(*.pem)") });
    expect(await answer("search", { pattern: "mark", no_ignore: true })).not.toContain("key.pem");
    expect(await answer("files")).not.toContain("key.pem");
    expect(await answer("inventory", { paths: ["config"] })).not.toContain("key.pem");
    expect(await refusal("inventory", { paths: ["config/key.pem"], contents: true })).toContain("denied");
    writeTree(root, { [SETTINGS]: "{" });
    expect(await refusal("search", { pattern: "mark" })).toContain(join(root, SETTINGS));
  });

  test("the library, which takes globs and reads no settings", async () => {
    const root = project(["Read"]);
    const { files } = await library.search({
      root,
      pattern: "mark",
      mode: "files",
      deny: [".env*", "pkg", "*.pem"],
    });
    expect(files).toEqual(["secrets/a"]);
  });
});
