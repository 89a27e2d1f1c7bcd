/** What differs from one MCP client to the next. */
import { expect, test } from "vitest";
import { makeRepo } from "../support/index.ts";
import { connect } from "./support/mcp.ts";

test("values sent as strings mean what they spell, except in a pattern or a name", async () => {
  const { answer, refusal } = await connect(makeRepo({ a: "one\nHit\nthree\n", "[1]": 'true ["a"]\n' }));
  const typed = await answer("search", { pattern: "hit", "-i": true, "-C": 1, paths: ["a"], regex: false });
  expect(typed).toContain("1- one\n2: Hit\n3- three");
  const spelt = { "-i": "true", "-C": "1", paths: '["a"]', regex: "False", offset: "null", glob: "[]" };
  expect(await answer("search", { pattern: "hit", ...spelt })).toBe(typed);
  for (const lines of [2, "[2, 2]"]) {
    expect(await answer("inventory", { paths: "a", lines })).toMatch(/lines\n {2}2: Hit\n$/);
  }
  for (const pattern of ["true", '["a"]']) {
    expect(await answer("search", { pattern, path: "[1]", regex: "false" })).toContain("1: true");
  }
  expect(await refusal("search", { pattern: "hit", "-C": "1.5" })).toContain("whole number");
});

test.each(["gemini-cli-mcp-client", "codex-mcp-client", "cursor-vscode"])(
  "%s is offered identifiers only, and either name works",
  async (name) => {
    const { client, answer, refusal } = await connect(makeRepo({ a: "Hit\n" }), { name });
    const { tools } = await client.listTools();
    const fields = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {}));
    expect(fields.filter((field) => !/^[a-z_]+$/.test(field))).toEqual([]);
    expect(fields).toEqual(expect.arrayContaining(["ignore_case", "word", "before", "after", "context"]));
    for (const field of ["-i", "ignore_case"]) {
      expect(await answer("search", { pattern: "hit", [field]: true, wait_for_previous: true })).toContain(
        "1: Hit",
      );
    }
    expect(await refusal("search", { pattern: "hit", after: -1 })).toMatch(/^after must/);
  },
);

test.each([
  ["codex-mcp-client", {}, 12_000],
  ["gemini-cli-mcp-client", {}, 40_000],
  ["claude-code", {}, 50_000],
  ["claude-code", { MAX_MCP_OUTPUT_TOKENS: "3000" }, 6000],
])("%s with %j gets at most %i bytes, whatever it asks for", async (name, env, limit) => {
  const { answer } = await connect(makeRepo({ a: `hit ${"x".repeat(100)}\n`.repeat(1000) }), { name, env });
  const text = await answer("search", { pattern: "hit", head_limit: 0, max_output_bytes: 65_536 });
  expect(text.length).toBeLessThan(limit);
  expect(text.length).toBeGreaterThan(limit * 0.8);
  expect(text).toContain(`continue with offset: ${text.match(/^\d+: hit/gm)?.length}\n`);
});
