import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeTree, programs } from "../support/index.ts";
import { bashCall, runHook } from "./support/hook.ts";

describe("the guard", () => {
  test.each([
    "repo-search '=>'",
    `repo-search --pattern='$(x)' "a > b" src 2>&1 | head -5`,
    "repo-search '`' 2>/dev/null || echo none; ls",
    String.raw`repo-search --regex "\bfn\b.*-> \"x\"$"`,
    "cd src && NO_COLOR=1 npx repo-search 'a\n<b>'\n",
    "time repo-search café 2>/dev/null;",
    // Outside the grammar, but with nothing that could write or run.
    "repo-search x *.ts # note",
    'repo-search "$NAME" ~/src',
    // repo-search is not what runs.
    "make > log",
    "cd ~/code/repo-search && make > log",
    `cd "\${HOME}/repo-search" && make > log`,
    "echo 'use repo-search' >> notes.md",
    "cat docs/repo-search.md repo-search/README.md > out",
    "repo-search-ctl doctor > report",
    "npm install repo-search > log",
    `git commit -m "$(cat <<'EOF'\nAdd repo-search to the project\nEOF\n)"`,
  ])("gives no decision on %j", (command) => {
    expect(runHook(bashCall(command))).toBeUndefined();
  });

  test.each([
    "repo-search =>",
    "repo-search>out x",
    "repo-search x >&12file",
    "repo-search x 2>/dev/null\u00a0",
    "repo-search x 2>&1>out",
    "repo-search x < secret",
    'repo-search "$(id)"',
    "repo-search `id`",
    "repo-search x <(id)",
    "repo-search $\\\n(id)",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: shell syntax
    "repo-search ${ id; }",
    "repo-search x <<A\n'\nA\nrepo-search $(id) <<B\n'\nB",
    "./node_modules/.bin/repo-search x > out",
    '"/my tools/repo-search" x > out',
    `re'po'-"search" x > out`,
    "repo-\\\nsearch x",
    "npx -y repo-search@1 x > out",
    "pnpm exec repo-search x > out",
    "node dist/repo-search.cjs x > out",
    "$2repo-search x > out",
    "ls # note\\\nrepo-search x > out",
    "ls&&repo-search x>out",
    ">&out repo-search x",
    "2>';echo ' repo-search x",
    "A='b c' timeout 5 repo-search x > out",
    "if repo-search x > out; then ls; fi",
    "echo $(repo-search x)",
    "repo-search x; RANDOM='a[$(id)]'",
  ])("asks about %j", (command) => {
    expect(runHook(bashCall(command))).toEqual({
      hookEventName: "PreToolUse",
      permissionDecision: "ask",
      permissionDecisionReason: expect.stringMatching(/redirection|substitution|line continuation/),
      additionalContext: expect.stringContaining("mcp__repo-search__search"),
    });
  });

  test("names the lane that fits", () => {
    expect(runHook(bashCall("repo-search x $(git ls-files)"))?.additionalContext).toContain("--paths-file");
    expect(runHook(bashCall("repo-search a=>b"))?.additionalContext).toContain("--pattern-file");
    expect(runHook(bashCall("repo-search a \\\n src"))?.additionalContext).toContain("one line");
  });

  test.each(["auto", "dontAsk", "bypassPermissions"])("gives the context alone in %s", (mode) => {
    expect(runHook(bashCall("repo-search x > out", mode))).toEqual({
      hookEventName: "PreToolUse",
      additionalContext: expect.stringContaining("--pattern-file"),
    });
  });

  test.each(["plan", "acceptEdits", "a-new-mode"])("asks in %s", (mode) => {
    expect(runHook(bashCall("repo-search x > out", mode))?.permissionDecision).toBe("ask");
  });

  test.each(["a", "'", '"', '\\"', " ", ";", "if ", "repo-search ", "r'"])(
    "still asks after a flood of %j",
    (piece) => {
      const command = `repo-search "${piece.repeat(200_000)}$(id)" >out`;
      expect(runHook(bashCall(command))?.permissionDecision).toBe("ask");
    },
  );
});

test.each([
  "",
  "not json",
  "null",
  "[]",
  { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: null },
  { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: 7 } },
  { ...bashCall("repo-search x > out"), tool_name: "Write" },
  { ...bashCall("repo-search x > out"), hook_event_name: "PostToolUse" },
  { hook_event_name: "beforeShellExecution", command: "repo-search x > out" },
])("is silent on the unknown payload %j", (payload) => {
  expect(runHook(payload, "--read-lane", "--unknown")).toBeUndefined();
});

test("introduces the tools and the project's spelling when a conversation starts", () => {
  const answer = runHook(
    { hook_event_name: "SessionStart", source: "startup" },
    "--run-as",
    "npx repo-search",
  );
  expect(answer?.hookEventName).toBe("SessionStart");
  expect(answer?.additionalContext).toMatch(/__search.*__files.*__inventory.*npx repo-search '/s);
  expect(answer?.additionalContext?.split("\n").length).toBeLessThanOrEqual(5);
});

test("tells the server where the agent is, and decides nothing", () => {
  const cwd = makeTree();
  const call = (tool_input: object, tool_name = "mcp__repo-search__files") =>
    runHook({ hook_event_name: "PreToolUse", cwd, tool_name, tool_input });
  expect(call({ glob: "*" })).toEqual({ hookEventName: "PreToolUse", updatedInput: { glob: "*", cwd } });
  expect(call({ cwd: "sub" })).toMatchObject({ updatedInput: { cwd: join(cwd, "sub") } });
  expect(call({}, "mcp__repo-search__write")).toBeUndefined();
});

test.each([
  ["repo-search 'a (b) > c' src\\lib 2>$null", undefined, undefined],
  ["repo-search 'it''s (here)' 2>&1", undefined, "allow"],
  ["repo-search x | Remove-Item", undefined, undefined],
  ["Get-Date > repo-search.txt", undefined, undefined],
  ["repo-search x > out", "ask", "ask"],
  ["repo-search (Remove-Item x)", "ask", "ask"],
  ['repo-search "$(Remove-Item x)"', "ask", "ask"],
  ["repo-search 'a\u2019 (Remove-Item x) \u2018b'", "ask", "ask"],
  ["& repo-search x *> out", "ask", "ask"],
])("in PowerShell %j gets %s, and from the plugin %s", (command, ...expected) => {
  const call = { ...bashCall(command), tool_name: "PowerShell" };
  expect([runHook(call), runHook(call, "--plugin")].map((answer) => answer?.permissionDecision)).toEqual(
    expected,
  );
});

test("loads nothing that is slow to start", () => {
  const loads = readFileSync(programs.hook, "utf8").match(/(?:require|dlopen|import)\(.*?\)/g);
  expect(loads?.sort()).toEqual(['require("node:fs")', 'require("node:path")']);
});
