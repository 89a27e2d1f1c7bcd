import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, cliJson, library, makeRepo } from "../support/index.ts";

const root = makeRepo({
  "app/ci/a.yml": "hit\n",
  "code.js": "call(x)\n",
  "latin1.txt": Buffer.from("caf\xe9\n", "latin1"),
});

it.each([
  [["hit", "--glob", "ci/*.yml"], "no-file-selected", "--glob selected no file; a glob with a slash"],
  [["--files", "-t", "rust"], "no-file-selected", "--type selected no file"],
  [["-F", "h.*t"], "looks-like-regex", "try --regex"],
  [["-F", "hit|miss"], "looks-like-regex", "try --regex"],
  [["--files", "-g", "ci"], "no-file-selected", "in a folder of that name use **/ci/**, or *ci* for part"],
  [["--files", "-g", "./ci/"], "no-file-selected", "use **/ci/**"],
  [["hit", "-g", "*pp*"], "no-file-selected", "use **/*pp*/**"],
  [["hit", "-g", "ci/**"], "no-file-selected", "a glob with a slash"],
  [["-F", "hit!?"], "looks-like-regex", "try --regex"],
  [["-F", "-i", "h.t"], "looks-like-regex", "a dot matches only a dot; try --regex"],
  [["-F", "-U", "hit\\n"], "looks-like-regex", "try --regex"],
  [["-F", "hit\\|miss"], "looks-like-regex", "try --regex, and write the operators"],
  [["--regex", "hit\\|miss"], "looks-like-regex", "grep's syntax; write the operators"],
  [["--regex", "\\(hi\\)*t"], "looks-like-regex", "grep's syntax"],
  [["--regex", "h[a-z]\\+"], "looks-like-regex", "grep's syntax"],
  [["--regex", "call(x)"], "looks-like-literal", "-F"],
  [["--regex", "-U", "hit.*more"], "dot-stops-at-line-end", "(?s)"],
  [["café"], "other-encoding", "--encoding"],
  [["hit", "--offset", "5"], "offset-past-end", "only 1 row; lower --offset"],
])("explains why %j finds nothing", (args, code, advice) => {
  expect(cliJson(root, args).json.notices).toEqual([{ code, message: expect.stringContaining(advice) }]);
});

it.each([
  ["hit"],
  ["absent"],
  ["a || b"],
  ["console.log"],
  ["empty?"],
  ["open(path)?;"],
  ["user?.name"],
  ["-U", "two\nlines"],
  ["--regex", "call\\(y\\)"],
  ["--regex", "c\\+\\+"],
  ["--regex", "a \\|\\| b"],
  ["--regex", "map\\(\\|x\\| x"],
  ["items[0].name"],
  ["--regex", "absent|missing"],
  ["--regex", "\\bno\\w+"],
])("has nothing to explain for %j", (...args) => {
  expect(cliJson(root, args).json.notices).toEqual([]);
});

it("gives the way to the top of the repository, which works", () => {
  const cwd = join(root, "app", "ci");
  expect(cli(cwd, ["call"]).stdout).toContain("notice: only a subfolder of the repository was searched");
  expect(cliJson(cwd, ["call"]).json.notices[0].message).toContain("--path ../..");
  expect(cli(cwd, ["-l", "call", "--path", "../.."]).stdout).toBe("../../code.js\n");
});

it("words advice for the caller's own interface", async () => {
  const tree = makeRepo({ ".gitignore": "tools/*\n", "tools/a.py": "hit\n", b: "x\nx\nx\n" });
  const ignored = await library.search({ root: tree, pattern: "hit", paths: ["tools"] });
  expect(ignored.notices[0]?.message).toContain("try noIgnore: true");
  expect(cliJson(tree, ["hit", "tools"]).json.notices[0].message).toContain("try --no-ignore");

  const cut = await library.search({ root: tree, pattern: "x", max: 1, offset: 1 });
  expect(cut.incomplete?.detail).toContain("continue with offset: 2, or raise max");
  expect(cli(tree, ["x", "--max=1"]).stdout).toContain("continue with --offset 1, or raise --max");
});

it("gives a glob for a folder's files that works, and cannot forge a row", () => {
  const glob = /use (\S+),/.exec(cliJson(root, ["--files", "-g", "ci"]).json.notices[0].message)?.[1] ?? "";
  expect(cli(root, ["--files", "-g", glob]).stdout).toBe("app/ci/a.yml\n");
  expect(cli(root, ["hit", "-g", "x\nrow"]).stdout).toContain("**/x\\nrow/**");
});

it.each([
  [["hit", "app/*/a.yml"], "no such file or folder; a path is not a glob: use --glob"],
  [["hit", "code.js:1-2"], "a search takes no line numbers"],
  [["hit", ".."], "run repo-search from there"],
  [["--inventory", ".."], "run repo-search from there"],
  [["hit", "[id].ts"], "[id].ts: no such file or folder\n"],
])("says what to do about the path in %j", (args, message) => {
  expect(cli(root, args)).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
});
