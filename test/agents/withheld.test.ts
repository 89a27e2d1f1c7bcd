/** What each agent host withholds by its own means, and whom that binds. */
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { accessRules } from "../../src/withheld/path-access.ts";
import { Withholding } from "../../src/withheld/withholding.ts";
import { property } from "../engine/property.ts";
import {
  cli,
  cliJson,
  git,
  library,
  makeRepo,
  makeTree,
  onWindows,
  type Tree,
  writeTree,
} from "../support/index.ts";
import { connect } from "./support/mcp.ts";

const marked = (...paths: string[]): Tree => Object.fromEntries(paths.map((path) => [path, "mark\n"]));
const found = (cwd: string, env = {}): string[] => cliJson(cwd, ["-l", "mark"], { env }).json.files;
const homeAt = (home: string) => ({ HOME: home, USERPROFILE: home });
const SETTINGS = ".claude/settings.json";
const CLAUDE = { CLAUDECODE: "1" };

const codexProfile = (entries: string) =>
  `default_permissions = "p"\n[permissions.p]\nextends = "base"\n[permissions.base.filesystem.":workspace_roots"]\n${entries}\n`;

describe("each host's rules bind that host, and any client that is not known", () => {
  const ALL = ["ask", "codex", "cursor", "gemini", "sandbox"];
  const root = makeRepo({
    ...marked(...ALL),
    [SETTINGS]: JSON.stringify({
      permissions: { ask: ["Read(./ask)"] },
      sandbox: { enabled: true, filesystem: { denyRead: ["./sandbox"] } },
    }),
    ".codex/config.toml": codexProfile('codex = "deny"'),
    ".cursorignore": "cursor\n",
    ".geminiignore": "gemini\n",
  });
  const without = (hidden: string[]) => ALL.filter((name) => !hidden.includes(name));

  test.each([
    ["claude-code", CLAUDE, ["ask", "sandbox"], "settings.json"],
    ["codex-mcp-client", { CODEX_THREAD_ID: "1" }, ["codex"], "config.toml"],
    ["cursor-vscode", { CURSOR_AGENT: "1" }, ["cursor"], ".cursorignore"],
    ["gemini-cli-mcp-client", { GEMINI_CLI: "1" }, ["gemini"], ".geminiignore"],
  ])("%s", async (name, env, hidden, file) => {
    expect(found(root, env)).toEqual(without(hidden));
    const { answer, refusal } = await connect(root, { name });
    const text = await answer("search", { pattern: "mark", no_ignore: true });
    expect(text.match(/^\w+$/gm)).toEqual(without(hidden));
    for (const said of [
      text,
      await answer("inventory"),
      await refusal("inventory", { paths: hidden }),
      cli(root, ["mark", "-u"], { env }).stdout,
      cli(root, ["--inventory", "."], { env }).stdout,
      cli(root, ["--pattern-file", `${hidden[0]}`], { env }).stderr,
    ]) {
      expect(said).toMatch(new RegExp(`withheld by .*${file}`));
    }
  });

  test("a person's shell is bound by none, and an unknown client by all", async () => {
    expect(found(root)).toEqual(ALL);
    expect(await (await connect(root)).answer("search", { pattern: "mark" })).toMatch(
      /^no matches\nskipped: 5 denied/,
    );
  });
});

test("ask is counted apart and points to Read, unless the file is denied too", () => {
  const permissions = { ask: ["Read(*.pem)"], deny: ["Read(c.pem)"] };
  const root = makeRepo({
    ...marked("a.pem", "b.pem", "c.pem"),
    [SETTINGS]: JSON.stringify({ permissions }),
  });
  const { status, json } = cliJson(root, ["mark"], { env: CLAUDE });
  expect([status, json.matches]).toEqual([0, []]);
  expect(json.notices.map(({ message }: { message: string }) => message)).toEqual([
    `1 entry withheld by ${join(SETTINGS)}`,
    expect.stringMatching(/^2 entries withheld by an ask rule in .*Read/),
  ]);
});

test("an exception lifts only the rules of its own file", () => {
  const root = makeRepo({
    ...marked("a.key", "b.key", "a.pem", "b.pem"),
    [SETTINGS]: JSON.stringify({ permissions: { deny: ["Read(*.key)", "Read(!a.*)"] } }),
    ".cursorignore": "*.pem\n!b.*\n",
  });
  expect(found(root, { CURSOR_AGENT: "1" })).toEqual(["a.key", "b.pem"]);
});

describe("an ignore file", () => {
  const paths = ["#a", "a b", "a.log", "keys/a", "keys/open", "sub/a.log", "sub/keys/a", "sub/top", "top"];
  const rules = "# note\n\n*.log  \n!sub/a.log\n/top\nkeys/*\n!keys/open\n\\#a\na b/\n";
  const env = { CURSOR_AGENT: "1" };

  test.each([
    ["as it is", rules],
    ["with a BOM and CRLF", `\ufeff${rules.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\ufeff${rules}`, "utf16le")],
  ])("saved %s hides what git would ignore", (_, saved) => {
    const listed = git(
      makeRepo({ ...marked(...paths), ".gitignore": rules }),
      "ls-files",
      "-oz",
      "--exclude-standard",
    );
    const root = makeRepo({ ...marked(...paths), ".cursorignore": saved });
    expect(found(root, env)).toEqual(paths.filter((path) => listed.split("\0").includes(path)));
  });

  test("holds in a subfolder, and in a worktree that lacks it", () => {
    const root = makeRepo(marked("sub/a", "sub/key"));
    git(root, "add", "-A");
    git(root, "commit", "-qm", "files");
    const worktree = join(makeTree(), "tree");
    git(root, "worktree", "add", "-q", worktree);
    writeTree(root, { ".cursorignore": "/sub/key\n" });
    for (const top of [root, worktree]) expect(found(join(top, "sub"), env)).toEqual(["a"]);
  });
});

describe("the sandbox", () => {
  const sandbox = (settings: object) => JSON.stringify({ sandbox: settings });

  test("hides nothing while it is off, and the nearest settings switch it", () => {
    const root = makeRepo({
      ...marked("a", "key"),
      [SETTINGS]: sandbox({ filesystem: { denyRead: ["key"] } }),
    });
    expect(found(root, CLAUDE)).toEqual(["a", "key"]);
    const env = { ...CLAUDE, ...homeAt(makeTree({ [SETTINGS]: sandbox({ enabled: true }) })) };
    expect(found(root, env)).toEqual(["a"]);
    writeTree(root, { ".claude/settings.local.json": sandbox({ enabled: false }) });
    expect(found(root, env)).toEqual(["a", "key"]);
  });

  test("can close the home folder and open a project in it", () => {
    const filesystem = { denyRead: ["~/", "key"], allowRead: ["."] };
    const home = makeTree({
      ...marked("p/a", "p/key"),
      [`p/${SETTINGS}`]: sandbox({ enabled: true, filesystem }),
    });
    expect(found(join(home, "p"), { ...CLAUDE, ...homeAt(home) })).toEqual(["a"]);
    const locked = sandbox({ filesystem: { allowManagedReadPathsOnly: true } });
    writeTree(home, { ".claude/remote-settings.json": locked });
    expect(cliJson(join(home, "p"), ["mark"], { env: { ...CLAUDE, ...homeAt(home) } }).json.error.code).toBe(
      "denied",
    );
  });

  const folders = ["", "r", "r/a", "r/a/a", "r/a/b", "r/a/a/a", "r/b", "r/b/a", "other"];
  const base = makeTree(marked(...folders.map((folder) => join(folder, "f"))));
  const root = join(base, "r");
  const entries = fc.array(fc.record({ folder: fc.constantFrom(...folders), readable: fc.boolean() }), {
    maxLength: 6,
  });

  property("the entry nearest to a file decides, and closing wins a tie", 200, entries, async (given) => {
    const access = given.map(({ folder, readable }) => ({
      path: join(base, folder),
      pattern: "",
      readable,
      source: "",
    }));
    const isOpen = (folder: string): boolean => {
      const own = given.filter((entry) => entry.folder === folder);
      return own.length > 0
        ? own.every(({ readable }) => readable)
        : !folder || isOpen(folder.replace(/\/?\w+$/, ""));
    };
    const { deny } = new Withholding(accessRules(access, root), root);
    const { files } = await library.files({ root, deny }).catch((error) => {
      expect(error.code).toBe("denied");
      return { files: [] };
    });
    const expected = folders.filter((folder) => folder.startsWith("r") && isOpen(folder));
    expect(files).toEqual(expected.map((folder) => `${folder}/f`.slice(2)).sort());
  });
});

test.skipIf(onWindows)("a rule that cannot be read stops the search of the host that it is for", () => {
  const root = makeRepo({ ...marked("a"), ".codex/config.toml": "[permissions" });
  expect(found(root, CLAUDE)).toEqual(["a"]);
  expect(cli(root, ["mark"], { env: { CODEX_THREAD_ID: "1" } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(".codex/config.toml"),
  });
});
