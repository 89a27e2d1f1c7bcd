/** Runs the manual's examples in a small sample project. */
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { ALL_TABLES } from "../src/cli/flags.ts";
import { makeRepo, onWindows, programs, projectRoot, runNode, scratchFolder } from "./support/index.ts";

const cwd = makeRepo({
  "README.md": "# Sample\n",
  "src/main.ts":
    'import { Store } from "./store";\n\nconst store = new Store();\nconst start = () => store.open("data");\n',
  "src/store.ts":
    "export class Store {\n  open(name: string) {\n    // TODO: lock the file\n    return name;\n  }\n}\n",
});

const install = scratchFolder();
for (const name of ["package.json", "dist", "entry"]) {
  cpSync(join(projectRoot, name), join(install, "node_modules", "repo-search", name), { recursive: true });
}
if (!onWindows) symlinkSync(programs.cli, join(install, "repo-search"));

const read = (page: string) => readFileSync(join(projectRoot, page), "utf8").replaceAll("\r\n", "\n");

const blocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`(?:${language})\n(.*?)^\`\`\``, "gms"))].map(
    ([, body = ""]) => body,
  );

/** Installing, building and setting up are tested elsewhere. */
const SEARCH = /(^|\| )(npx repo-search|npm start( -s)? --|repo-search) /;

function shell(command: string) {
  const env = { ...process.env, PATH: install + delimiter + process.env.PATH };
  return spawnSync("bash", ["-c", command.replace(SEARCH, "$1repo-search ")], { cwd, env, encoding: "utf8" });
}

const PAGES = ["README.md", "docs/cli.md", "docs/library.md", "docs/symbols.md", "docs/ranking.md"];

describe.skipIf(onWindows)("commands", () => {
  const sessions = PAGES.flatMap((page) => blocks(page, "console")).flatMap((block) =>
    block.split(/^\$ /m).slice(1),
  );
  const shown = sessions
    .map((session) => session.split(/\n(.*)/s))
    .filter(([command = ""]) => SEARCH.test(command));
  const listed = PAGES.flatMap((page) => blocks(page, "sh|bash")).flatMap((block) => block.split("\n"));

  it.each(shown)("%s prints what is shown", (command, output) => {
    expect(shell(command).stdout).toBe(output);
  });

  it.each(listed.filter((line) => SEARCH.test(line)))("%s succeeds", (command) => {
    const { status, stderr } = shell(command);
    expect(status, stderr).toBe(0);
  });
});

it.each(PAGES.flatMap((page) => blocks(page, "js|ts").map((code, at) => [page, at + 1, code] as const)))(
  "%s: script %i runs",
  (_, __, code) => {
    const script = join(install, code.includes("require(") ? "example.cjs" : "example.mjs");
    writeFileSync(script, code);
    expect(runNode([script], { cwd })).toMatchObject({ status: 0, stderr: "" });
  },
);

it("docs/cli.md names every flag", () => {
  const flags = ALL_TABLES.flatMap((table) => Object.values(table).flatMap(({ flags }) => flags[0] ?? []));
  const named = new Set(read("docs/cli.md").match(/--[a-z-]+/g));
  expect(flags.filter((flag) => !named.has(flag))).toEqual([]);
});
