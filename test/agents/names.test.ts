/** Advice that names a flag or a tool that does not exist makes an agent retry for ever. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.ts";
import { BASH_HAZARDS, introduction, laneAdvice, reasonToAsk } from "../../src/hook/advice.ts";
import { cli, cliJson, ctl, makeRepo, projectRoot } from "../support/index.ts";
import { connect } from "./support/mcp.ts";
import { readText } from "./support/project.ts";

const flagsIn = (text: string) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g))];

function expectKnownToCli(flags: string[]): void {
  expect(flags.length).toBeGreaterThan(3);
  const complaint = (flag: string) => {
    try {
      parseArguments(["text", flag]);
      return "";
    } catch (error) {
      return String(error);
    }
  };
  expect(complaint("--no-such-flag")).toContain("unknown flag");
  expect(flags.filter((flag) => complaint(flag).includes("unknown flag"))).toEqual([]);
}

const advice = [
  introduction("repo-search", "repo-search"),
  ...BASH_HAZARDS.map((hazard) => laneAdvice(hazard, "repo-search")),
  ...BASH_HAZARDS.map(reasonToAsk),
].join("\n");
const pages = [
  ...readdirSync(projectRoot),
  ...readdirSync(join(projectRoot, "docs")).map((name) => `docs/${name}`),
];
const docs = pages
  .filter((name) => name.endsWith(".md"))
  .map((name) => readText(projectRoot, name))
  .join("\n");

test("the hook's flags", () => {
  expectKnownToCli(flagsIn(advice));
});

test("the tool names of the hook, of init and of the docs", async () => {
  const root = makeRepo();
  const { client } = await connect(root);
  const { tools } = await client.listTools();
  const real = tools.map(({ name }) => `mcp__${client.getServerVersion()?.name}__${name}`);
  const named = (text: string) => [...new Set(text.match(/mcp__[\w-]+__\w+/g))].sort();
  expect(named(advice)).toEqual(real.toSorted());
  expect(named(ctl(root, ["init"]).stdout)).toEqual(real.toSorted());
  expect(real).toEqual(expect.arrayContaining(named(docs)));
});

test("the flags in the docs' commands", () => {
  const after = (program: string) =>
    [...docs.matchAll(new RegExp(`(?:^|[\`$] ?|npx )${program} ([^\`|#\\n]*)`, "gm"))].map(
      ([, rest = ""]) => rest,
    );
  const withoutPatterns = (command: string) => command.replace(/(?:--pattern|-e|--) \S+|'[^']*'/g, "");
  expectKnownToCli(flagsIn(after("repo-search").map(withoutPatterns).join(" ")));

  const root = makeRepo();
  const usages = ctl(root, ["--help"]).stdout.split("\n");
  for (const command of after("repo-search-ctl").filter((rest) => /^\w/.test(rest))) {
    const usage = usages.find((line) => line.includes(`repo-search-ctl ${/^\w+/.exec(command)} `));
    expect(usage, command).toBeDefined();
    expect([...flagsIn(usage ?? ""), "--help"], command).toEqual(expect.arrayContaining(flagsIn(command)));
  }
  const known = flagsIn(`${cli(root, ["--help"]).stdout} ${usages} --short --version`);
  expect(known).toEqual(expect.arrayContaining(flagsIn(readText(projectRoot, "docs/agents.md"))));
});

test("the flags and fields in notices and bounds", async () => {
  const root = makeRepo({
    ".gitignore": "out\n",
    out: "",
    a: "hit\nhit\n",
    b: Buffer.from("caf\xe9\n", "latin1"),
  });
  const cases: [string[], object][] = [
    [["é.*"], { pattern: "é.*" }],
    [["--regex", "f(x)"], { pattern: "f(x)", regex: true }],
    [["hit", "-g", "x/y", "-t", "go", "-d", "1"], { pattern: "hit", glob: "x/y", type: "go", max_depth: 1 }],
    [["hit", "--offset", "9"], { pattern: "hit", offset: 9 }],
    [["hit", "--max", "1"], { pattern: "hit", head_limit: 1 }],
  ];
  const bounds = ["-m", "--max-bytes", "--max-total-bytes", "--max-entries", "--max-output-bytes"];
  const runs = [...cases.map(([args]) => args), ...bounds.map((flag) => ["hit", flag, "1"])];
  expectKnownToCli(flagsIn(runs.map((args) => cliJson(root, args).stdout).join("")));

  const { answer, client } = await connect(root);
  const fields = Object.keys((await client.listTools()).tools[0]?.inputSchema.properties ?? {});
  const texts = (await Promise.all(cases.map(([, given]) => answer("search", { ...given })))).join("");
  const suggested = texts.match(/[\w-]+(?=: (?:true|false|"|\d+$))/gm) ?? [];
  expect(new Set(suggested).size).toBeGreaterThan(3);
  expect(fields).toEqual(expect.arrayContaining(suggested));
  expect(flagsIn(texts)).toEqual([]);
});
