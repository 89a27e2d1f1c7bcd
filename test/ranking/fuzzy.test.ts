import { describe, expect, it } from "vitest";
import { cli, cliJson, library, makeRepo } from "../support/index.ts";

const NAMES = [
  ...["src/UserService.ts", "src/user.ts", "test/UserService.test.ts", "src/user_settings_view.ts"],
  ...[
    "kernel/sched/fair.c",
    "net/fair.c",
    "lib/zalloc.h",
    "lib/call.c",
    "docs/cafe\u0301.md",
    "😀/notes.txt",
    "secret/token.txt",
  ],
];
const root = makeRepo({
  ...Object.fromEntries(NAMES.map((name) => [name, "text\n"])),
  "logo.png": Buffer.of(0),
});

it.each([
  ["USERSERVICE", "src/UserService.ts"],
  ["user-service", "src/UserService.ts"],
  ["user service test", "test/UserService.test.ts"],
  ["usersettingsview", "src/user_settings_view.ts"],
  ["user.ts", "src/user.ts"],
  ["fair sched", "kernel/sched/fair.c"],
  ["net/fair", "net/fair.c"],
  ["schedfair", "kernel/sched/fair.c"],
  ["usreservice", "src/UserService.ts"],
  ["userservoce", "src/UserService.ts"],
  ["usersservice", "src/UserService.ts"],
  ["fair shced", "kernel/sched/fair.c"],
  ["zall", "lib/zalloc.h"],
  ["caf\u00e9", "docs/cafe\u0301.md"],
  ["logo", "logo.png"],
])("%s finds %s first", async (fuzzy, file) => {
  expect((await library.files({ root, fuzzy })).files[0]).toBe(file);
});

it.each([
  ["fair sched", "schedfair"],
  ["notes", "notes"],
  ["usersettings", "usersettings"],
])("gives the positions of %s as JavaScript counts them", (fuzzy, letters) => {
  const { files, positions } = library.filesSync({ root, fuzzy });
  expect(positions).toHaveLength(files.length);
  expect(positions[0]?.map((at) => files[0]?.[at]).join("")).toBe(letters);
});

it("finds nothing for a name that is like none, or is denied", async () => {
  expect((await library.files({ root, fuzzy: "xylophone" })).files).toEqual([]);
  expect((await library.files({ root, fuzzy: "token", deny: ["secret"] })).files).toEqual([]);
});

it("prints the names alone on stdout", () => {
  expect(cli(root, ["--files", "--fuzzy", "fair", "--max", "1"])).toMatchObject({
    status: 0,
    stdout: "net/fair.c\n",
  });
  expect(cliJson(root, ["--files", "--fuzzy", "fair", "kernel"]).json).toMatchObject({
    files: ["kernel/sched/fair.c"],
    positions: [[13, 14, 15, 16]],
  });
});

describe("the nearest names", () => {
  it.each([
    ["src/UserServcie.ts", "src/UserService.ts"],
    ["lib/UserService.py", "src/UserService.ts"],
    ["kernel/shced", "kernel/sched/"],
  ])("for the missing path %s start with %s", async (path, meant) => {
    const options = { root, pattern: "text", paths: [path] };
    const error = {
      code: "not-found",
      path,
      message: expect.stringMatching(`; the nearest (is|are) ${meant}(,|$)`),
    };
    await expect(library.search(options)).rejects.toMatchObject(error);
    expect(() => library.searchSync(options)).toThrow(expect.objectContaining(error));
  });

  it("follow a missing path of an inventory, and of an outline", () => {
    expect(cli(root, ["--inventory", "lib/zaloc.h"]).stdout).toBe(
      "lib/zaloc.h: missing; the nearest is lib/zalloc.h\n",
    );
    expect(cli(root, ["--outline", "lib/zaloc.h"]).stderr).toContain("the nearest is lib/zalloc.h");
  });

  it("follow a glob that selects nothing", () => {
    expect(cli(root, ["--files", "-g", "*zaloc*"]).stderr).toContain("the nearest is lib/zalloc.h");
    expect(cli(root, ["--files", "-g", "*.py"]).stderr).not.toContain("nearest");
  });

  it("are never far ones, nor denied ones", async () => {
    for (const path of ["src/xylophone.ts", "tokn.txt"]) {
      await expect(library.files({ root, paths: [path], deny: ["secret"] })).rejects.toThrow(
        /^(?!.*nearest)/,
      );
    }
  });
});
