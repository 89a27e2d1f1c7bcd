import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ctl, makeRepo, makeTree, onWindows, onWine, programs, writeTree } from "../support/index.ts";
import { connect } from "./support/mcp.ts";

const STORE = "export class Store {\n  open() {\n    const hit = () => 1;\n    return hit;\n  }\n}\n";
const sample = () =>
  makeRepo({
    "src/store.ts": STORE,
    "src/run.sh": 'echo "$(date)" > Hit\n',
    "notes.md": "one\nhit two\nthree\n",
    ".gitignore": "*.log\n",
    "a.log": "logged\n",
  });

test("lists three read-only tools, with Grep's field names", async () => {
  const { tools } = await (await connect(sample())).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["search", "files", "inventory"]);
  for (const { annotations, description = "" } of tools) {
    expect(annotations).toMatchObject({ readOnlyHint: true, openWorldHint: false });
    expect(Buffer.byteLength(description)).toBeLessThan(2048);
  }
  const grep = "pattern path glob type output_mode -A -B -C -i head_limit offset multiline".split(" ");
  expect(Object.keys(tools[0]?.inputSchema.properties ?? {})).toEqual(expect.arrayContaining(grep));
});

describe("search", () => {
  test("groups rows by file, and names each definition once", async () => {
    const { answer } = await connect(
      makeRepo({ "a.py": "def f():\n  hit = 1\n  return hit\nhit\n", "b.txt": "hit\n" }),
    );
    expect(await answer("search", { pattern: "hit" })).toBe(
      "a.py\n2:   hit = 1  [function f 1-3]\n3:   return hit\n4: hit\n\nb.txt\n1: hit\n",
    );
    expect(await answer("search", { pattern: "hit =", symbols: false })).toBe("a.py\n2:   hit = 1\n");
  });

  test("takes shell syntax as text, and honours every field", async () => {
    const root = sample();
    const { answer } = await connect(root);
    const files = async (fields: object) =>
      (await answer("search", { output_mode: "files_with_matches", ...fields })).match(/^\S+$/gm);
    expect(await files({ pattern: "=>" })).toEqual(["src/store.ts"]);
    expect(await files({ pattern: '"$(date)" >' })).toEqual(["src/run.sh"]);
    expect(await files({ pattern: "HIT", "-i": true, path: join(root, "src") })).toEqual([
      "src/run.sh",
      "src/store.ts",
    ]);
    expect(await files({ pattern: "hit", glob: "*.{md,sh}, *.rs" })).toEqual(["notes.md"]);
    expect(await files({ pattern: "hit", type: "ts", path: "", glob: null, "-n": true })).toEqual([
      "src/store.ts",
    ]);
    expect(await files({ pattern: "hi", "-w": true })).toBeNull();
    expect(await files({ pattern: "logged", no_ignore: true })).toEqual(["a.log"]);
    expect(await files({ pattern: "one\\s+hit", regex: true, multiline: true })).toEqual(["notes.md"]);
    expect(await answer("search", { pattern: "two", "-B": 1 })).toMatch(
      /^notes.md\n1- one\n2: hit two\nskipped/,
    );
    expect(await answer("search", { pattern: "two", "-C": 1 })).toContain("1- one\n2: hit two\n3- three\n");
    expect(await answer("search", { pattern: "hit", output_mode: "count", head_limit: 1 })).toMatch(
      /^notes.md:1\ntotal 3 in 2 files\n.*continue with offset: 1/s,
    );
  });

  test("sees a write that has just finished", async () => {
    const root = sample();
    const { answer } = await connect(root);
    for (let round = 0; round < 20; round++) {
      writeTree(root, { [`new/${round}.txt`]: "fresh\n" });
      expect((await answer("search", { pattern: "fresh" })).match(/^new.*/gm)).toEqual([`new/${round}.txt`]);
      rmSync(join(root, "new"), { recursive: true });
    }
  });

  test("explains an empty answer in its own fields", async () => {
    const { answer } = await connect(sample());
    const text = await answer("search", { pattern: "log+ed.*", regex: false });
    expect(text).toMatch(/^no matches\n.*no_ignore: true.*regex: true/s);
    expect(text).not.toContain("--");
    expect(await answer("search", { pattern: "one.*two", regex: true, multiline: true })).toContain("(?s)");
  });

  test.skipIf(onWindows)("shows a hostile name or line as one row", async () => {
    const { answer } = await connect(makeRepo({ "a\n1: forged": "hit \x1b[2J\n" }));
    expect(await answer("search", { pattern: "hit" })).toBe("a\\n1: forged\n1: hit \\x1b[2J\n");
  });
});

test("files lists by glob and folder", async () => {
  const { answer } = await connect(sample());
  expect(await answer("files")).toMatch(/^.gitignore\nnotes.md\nsrc\/run.sh\nsrc\/store.ts\n/);
  expect(await answer("files", { pattern: "**/*.ts" })).toMatch(/^src\/store.ts\n/);
  expect(await answer("files", { path: "src", glob: "!*.ts" })).toBe("src/run.sh\n");
});

test("inventory describes and reads many paths", async () => {
  const { answer } = await connect(sample());
  expect(await answer("inventory", { paths: ["src", "gone", "notes.md"], lines: "2-3" })).toBe(
    "src: directory, 2 entries\n  run.sh\n  store.ts\ngone: missing\nnotes.md: file, 18 bytes, 3 lines\n  2: hit two\n  3: three\n",
  );
});

test("inventory reads a range from each path", async () => {
  const { answer, refusal } = await connect(sample());
  const paths = ["notes.md:2", "src/store.ts:5-", "notes.md", "notes.md:9-10", "gone:1-2", "src/*.ts"];
  expect((await answer("inventory", { paths })).replace(/file, \d+ bytes, /g, "").split("\n")).toEqual([
    ...["notes.md: 3 lines", "  2: hit two"],
    ...["src/store.ts: 6 lines", "  5:   }", "  6: }"],
    "notes.md: 3 lines",
    "notes.md: 3 lines, the range is past the end",
    "gone: missing",
    "src/*.ts: missing as written; a path is not a glob: use glob in the files tool",
    "",
  ]);
  expect(await refusal("inventory", { paths: ["notes.md:3-1"] })).toContain("must be a range");
  expect(await refusal("inventory", { paths: Array(101).fill("notes.md:1") })).toContain("at most 100");
});

test.skipIf(onWindows)("a range hides no file of that name, and lifts no deny rule", async () => {
  const settings = JSON.stringify({ permissions: { deny: ["Read(key)"] } });
  const tree = { a: "plain\n", "a:1": "odd\n", key: "secret\n", ".claude/settings.json": settings };
  const { answer, refusal } = await connect(makeRepo(tree));
  expect(await answer("inventory", { paths: ["a:1"], contents: true })).toMatch(/^a:1: .*\n {2}1: odd\n$/);
  expect(await refusal("inventory", { paths: ["key:1"] })).toContain("denied");
});

test("common synonyms of fields work, and a field that is near none gets no guess", async () => {
  const { answer, refusal } = await connect(sample());
  expect(await answer("search", { query: "HIT", ignore_case: true, include: "*.ts", limit: 1 })).toMatch(
    /^src\/store.ts\n3: .*\n.*continue with offset: 1/s,
  );
  expect(await refusal("search", { pattern: "a", query: "b" })).toContain("query is given twice");
  expect(await refusal("inventory", { max_depth: 2 })).toMatch(
    /^unknown field max_depth\. All fields: paths/,
  );
});

test("bad arguments get an error that says what to send", async () => {
  const { answer, refusal } = await connect(sample());
  const cases: [object, RegExp][] = [
    [{ pattern: undefined }, /pattern is needed/],
    [{ pattern: "" }, /pattern is empty/],
    [{ pattern: 7 }, /^pattern must be/],
    [{ head_limt: 3 }, /unknown field head_limt; the nearest is head_limit/],
    [{ head_limit: -1 }, /^head_limit must be a whole number/],
    [{ "-A": 101 }, /^-A is above its ceiling of 100/],
    [{ "-i": "yes" }, /^-i must be true or false/],
    [{ output_mode: "lines" }, /content, files_with_matches, count/],
    [{ path: "gone" }, /gone/],
    [{ path: "*/deep" }, /a path is not a glob: use glob/],
    [{ type: "nonesuch" }, /nonesuch/],
    [{ pattern: "a(", regex: true }, /column 2/],
    [{ pattern: "a\\nb", regex: true }, /multiline/],
  ];
  for (const [fields, message] of cases) {
    const text = await refusal("search", { pattern: "hit", ...fields });
    expect(text).toMatch(message);
    expect(text).not.toMatch(/--[a-z]/);
  }
  expect(await answer("search", { pattern: "two" })).toContain("hit two");
});

describe("the root", () => {
  test("is --root, else CLAUDE_PROJECT_DIR, else the working directory", async () => {
    const [flag, variable, cwd] = [makeTree({ flag: "" }), makeTree({ variable: "" }), makeTree({ cwd: "" })];
    const env = { CLAUDE_PROJECT_DIR: variable };
    expect(
      await (await connect(cwd, { env, args: [programs.ctl, "mcp", "--root", flag] })).answer("files"),
    ).toBe("flag\n");
    expect(await (await connect(cwd, { env })).answer("files")).toBe("variable\n");
    expect(await (await connect(cwd)).answer("files")).toBe("cwd\n");
    expect(ctl(cwd, ["mcp", "--root", "gone"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("gone"),
    });
  });

  test.skipIf(onWine).each([
    ["a repository", () => makeRepo({ "in/a": "" })],
    ["a subfolder of one", (top: string) => join(top, "sub")],
  ])("is widened by no argument when it is %s", async (_, rootIn) => {
    const top = makeRepo({ secret: "mark\n", "sub/in/a": "" });
    const root = rootIn(top);
    symlinkSync(top, join(root, "link"), "junction");
    const { answer, refusal } = await connect(root);
    for (const path of ["..", "in/../..", top, "link/secret"]) {
      expect(await refusal("search", { pattern: "mark", path })).toContain("outside");
      expect(await refusal("files", { path })).toContain("outside");
      expect(await refusal("inventory", { paths: [path], contents: true })).toContain("outside");
      expect(await refusal("inventory", { paths: [`${path}:1-2`] })).toContain("outside");
    }
    for (const field of ["root", "deny", "patternFile", "pathsFile"]) {
      expect(await refusal("search", { pattern: "mark", [field]: top })).toContain("unknown field");
    }
    expect(await answer("search", { pattern: "mark", glob: "../*" })).not.toMatch(/secret|\.\./);
  });
});

test("exits when its input ends", () => {
  const run = spawnSync(process.execPath, [programs.ctl, "mcp"], {
    cwd: sample(),
    input: "",
    timeout: 20_000,
  });
  expect([run.status, run.stdout.length]).toEqual([0, 0]);
});
