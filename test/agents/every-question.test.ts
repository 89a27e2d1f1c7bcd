/** The calls that the plugin's skill teaches, one for each kind of question. */
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseCommand } from "../../src/hook/grammar.ts";
import { cli, makeRepo, projectRoot } from "../support/index.ts";
import { connect } from "./support/mcp.ts";
import { readText } from "./support/project.ts";

const STORE = `export class Store {
  open(name: string) {
    // Retry a failed upload.
    return retry(3);
  }
}
`;

const skill = readText(projectRoot, "plugin/skills/repo-search/SKILL.md");
const calls = [...skill.matchAll(/^\| (.*?) \| `(\w+) (.*?)` \| `(.*)` \|/gm)].map(
  ([, question, tool, fields, command]) => ({
    question,
    tool: `${tool}`,
    fields: JSON.parse(`${fields}`),
    args: parseCommand(`${command}`)?.[0]?.words.slice(1) ?? [],
  }),
);

test("the skill has a call for each", () => {
  expect(calls).toHaveLength(9);
});

describe.each(calls)("$question", ({ tool, fields, args }) => {
  test("is answered", async () => {
    const root = makeRepo({ "src/store.ts": STORE });
    const { status, stdout } = cli(root, args);
    expect(status).toBe(0);
    for (const text of [stdout, await (await connect(root)).answer(tool, fields)]) {
      expect(text).toContain("src/store.ts");
      expect(text).not.toMatch(/missing|^no /m);
    }
  });

  test("shows nothing of a withheld file, and names the rule's file", async () => {
    const root = makeRepo({ "src/store.ts": STORE, ".cursorignore": "store.ts\n" });
    const { stdout, stderr } = cli(root, args, { env: { CURSOR_AGENT: "1" } });
    const { content } = await (await connect(root)).client.callTool({ name: tool, arguments: fields });
    for (const text of [stdout + stderr, JSON.stringify(content)]) {
      expect(text).toContain("withheld by .cursorignore");
      expect(text).not.toMatch(/name: string|class Store|return retry/);
    }
  });

  test("reaches nothing outside a served subfolder", async () => {
    const root = makeRepo({ "src/store.ts": STORE, "served/": "" });
    const paths = (fields.paths ?? ["src"]).map((path: string) => `../${path}`);
    expect(await (await connect(join(root, "served"))).refusal(tool, { ...fields, paths })).toContain(
      "outside",
    );
  });
});
