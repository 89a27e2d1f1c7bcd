/** Runs the examples in docs/agents.md and docs/mcp.md. */
import { expect, test } from "vitest";
import { READ_RULES } from "../../src/setup/opt-ins.ts";
import { ctl, makeRepo, onWindows, projectRoot } from "../support/index.ts";
import { bashCall, runHook } from "./support/hook.ts";
import { connect } from "./support/mcp.ts";
import { readText, snapshot } from "./support/project.ts";

const page = ["agents", "mcp"]
  .map((name) => readText(projectRoot, `docs/${name}.md`))
  .join("")
  .replaceAll("\r\n", "\n");
const all = (pattern: RegExp) =>
  [...page.matchAll(pattern)].map((match) => match.slice(1) as [string, string, string]);

test.skipIf(onWindows)("the set-up commands succeed in order, and end with nothing left", () => {
  const root = makeRepo();
  const commands = all(/^repo-search-ctl ([^#\n]*[^#\s])/gm);
  expect(commands.length).toBeGreaterThan(4);
  for (const [words] of commands) expect(ctl(root, words.split(" ")).status, words).toBe(0);
  expect(snapshot(root)).toEqual({});
});

test("the tool calls give the answers shown", async () => {
  const store =
    "export class Store {\n  all() {\n    return this.keys.map((key) => this.read(key));\n  }\n}\n";
  const { answer } = await connect(makeRepo({ "src/index.ts": "", "src/store.ts": store }));
  const calls = all(/^```text\n(\w+) (.*)\n\n([^`]*)```/gm);
  expect(calls).toHaveLength(3);
  for (const [tool, fields, shown] of calls) expect(await answer(tool, JSON.parse(fields))).toBe(shown);
});

test("the table of fields is the server's", async () => {
  const { tools } = await (await connect(makeRepo())).client.listTools();
  const rows = all(/^\| (`(?:search|files|inventory)`.*?) \| (.*) \|$/gm);
  for (const { name, inputSchema } of tools) {
    const fields = rows.flatMap(([names, listed]) =>
      names.includes(name) ? listed.replaceAll("`", "").split(", ") : [],
    );
    expect(fields.sort()).toEqual(Object.keys(inputSchema.properties ?? {}).sort());
  }
});

test("the commands of --allow-reads are those listed", () => {
  const listed = all(/^\| (any|no others) \| (.*) \|$/gm).flatMap(([kind, cell]) =>
    cell.split(", ").map((command) => `Bash(${command.slice(1, -1)}${kind === "any" ? " *" : ""})`),
  );
  expect(listed.sort()).toEqual(READ_RULES.toSorted());
});

test("the hook decides as the table says", () => {
  const rows = all(/^\| `(.*)` \| (none|ask) \| (none|ask|allow) \|$/gm);
  expect(rows.length).toBeGreaterThan(5);
  for (const [cell, ...expected] of rows) {
    const call = bashCall(cell.replaceAll("\\|", "|"));
    const decisions = [runHook(call), runHook(call, "--read-lane")].map(
      (answer) => answer?.permissionDecision ?? "none",
    );
    expect(decisions, cell).toEqual(expected);
  }
});
