import { describe, expect, it } from "vitest";
import type { Match, Notice } from "../../src/index.ts";
import { connect } from "../agents/support/mcp.ts";
import { expectScansAnswer, openReady } from "../index/helpers.ts";
import { cli, cliJson, library, makeRepo } from "../support/index.ts";

const root = makeRepo({
  "a.md": "try foo|bar here\nstore_open\nstore-open\n",
  "b.ts": "foo\nif (a || b) f(a, b);\nitems[0] = x\nitems0\nx = 1\n",
  "c.ts": "bar\nstore.open()\nfunc (s *Store) Open() {\n",
});

function read(...args: string[]) {
  const { matches, pattern, notices } = cliJson(root, args).json;
  return {
    syntax: pattern.syntax,
    rows: matches.map(({ file, line }: Match) => `${file[0]}${line}`).join(" "),
    notices: notices.map(({ code }: Notice) => code).join(" "),
  };
}

describe("a pattern is read as it was meant", () => {
  it.each([
    ["foo", "literal", "a1 b1", ""],
    ["foo|bar", "regex", "a1 b1 c1", "read-as-regex"],
    ["foo\\|bar", "basic", "a1 b1 c1", "read-as-regex"],
    ["^\\(foo\\|bar\\)$", "basic", "b1 c1", "read-as-regex"],
    ["store\\.open\\(\\)", "regex", "c2", "read-as-regex"],
    ["func (s \\*Store) Open(", "basic", "c3", "read-as-regex"],
    ["func (s *Store) Open() {", "literal", "c3", ""],
    ["store.open", "literal", "c2", "other-reading"],
    ["st.re_", "regex", "a2", "read-as-regex"],
    ["a || b", "literal", "b2", ""],
    ["items[0]", "literal", "b3", "other-reading"],
    ["f(a, b)", "literal", "b2", ""],
    ["x = ()", "literal", "", "other-reading"],
    ["try | nothing", "literal", "", "other-reading"],
    ["item[s]", "literal", "", "other-reading"],
    ["foo(?!bar).*", "basic", "", "bad-regex"],
  ])("%s", (pattern, syntax, rows, notices) => {
    expect(read(pattern)).toEqual({ syntax, rows, notices });
  });

  it.each([
    [["-F", "foo|bar"], "literal", "a1"],
    [["-E", "store.open"], "regex", "a2 a3 c2"],
    [["-G", "foo|bar"], "basic", "a1"],
    [["-G", "fo\\{2\\}$"], "basic", "b1"],
    [["-F", "-E", "^foo"], "regex", "b1"],
  ])("unless %j fixes the reading", (args, syntax, rows) => {
    expect(read(...args)).toEqual({ syntax, rows, notices: "" });
  });

  it("whatever the page", () => {
    expect(read("store.open", "--max", "1")).toMatchObject({ syntax: "literal", rows: "c2" });
    expect(read("store.open", "--offset", "1")).toMatchObject({ syntax: "literal", rows: "" });
    expect(read("s.ore.open", "--offset", "1", "--max", "1")).toMatchObject({ syntax: "regex", rows: "a3" });
    expect(cliJson(root, ["store.open", "-m1"]).json.incomplete).toBeNull();
  });

  it("also where what lacks it is wanted", () => {
    expect(read("-v", "store.open", "a.md", "c.ts").rows).toBe("a1 a2 a3 c1 c3");
    expect(cli(root, ["--files-without-match", "foo|bar"]).stdout).toBe("");
  });

  it("over MCP", async () => {
    const { answer } = await connect(root);
    expect(await answer("search", { pattern: "^foo|^bar" })).toBe(
      "b.ts\n1: foo\n\nc.ts\n1: bar\nnotice: read as a regex\n",
    );
    expect(await answer("search", { pattern: "^foo|^bar", regex: false })).toMatch(/^no matches\n/);
    expect(await answer("search", { pattern: "^bar.*Open", multiline: true })).toContain("1: bar\n");
  });

  it("by the index as by a scan", async () => {
    const repository = await openReady(root);
    for (const pattern of ["store.open", "foo|bar", "items[0]", "(?i)FOO", "x = ()", "st.re_"]) {
      for (const mode of ["matches", "files", "count"] as const) {
        await expectScansAnswer(repository, root, { pattern, mode, syntax: "auto" } as never);
      }
    }
  });
});

it("the library and a pattern file stay literal", async () => {
  expect((await library.search({ root, pattern: "foo|bar" })).matches).toHaveLength(1);
  expect(cli(root, ["-l", "--pattern-file", "-"], { input: "foo|bar" }).stdout).toBe("a.md\n");
});
