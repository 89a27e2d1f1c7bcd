import { expect, test } from "vitest";
import { bashCall, runHook } from "./support/hook.ts";

const decision = (payload: object, ...flags: string[]) =>
  runHook(payload, "--read-lane", ...flags)?.permissionDecision;

test.each([
  "repo-search '=>'",
  "repo-search a 2>&1 | head -n 5 && repo-search b | tail -3; repo-search --files | wc -l",
  "repo-search -c x | sort -t: -k2,2nr | cut -d : -f1 | uniq -c | head --lines=3",
])("allows %j", (command) => {
  expect(decision(bashCall(command))).toBe("allow");
});

test.each([
  "repo-search x | sort -o out",
  "repo-search x | sort -ro out",
  "repo-search x | sort --compress-program=sh",
  "repo-search x | uniq - out",
  "repo-search x | head -n 5 .env",
  "repo-search x | cut -d '' .env",
  "repo-search x | wc --files0-from=.env",
  "repo-search x | tail -f",
  "repo-search x | tee out",
  "repo-search x | constructor",
  "repo-search x; head -1",
  "repo-search x && rm y",
  "repo-search-ctl init --apply",
  "./repo-search x",
  "npx repo-search x",
  "PATH=. repo-search x",
  "repo-search x\nrm y",
  "repo-search x & rm y",
  "head -1",
])("leaves %j to the host", (command) => {
  expect(decision(bashCall(command))).toBeUndefined();
});

test("trusts the spelling that it is given, and no other use of its first word", () => {
  const runAs = ["--run-as", "npx --no-install repo-search"];
  expect(decision(bashCall("npx --no-install repo-search x | head"), ...runAs)).toBe("allow");
  expect(decision(bashCall("npx --no-install other x | head"), ...runAs)).toBeUndefined();
});

test("is open only when asked for, in default and acceptEdits, and inside the sandbox", () => {
  const command = "repo-search x | head";
  expect(runHook(bashCall(command))).toBeUndefined();
  expect(decision(bashCall(command, "acceptEdits"))).toBe("allow");
  for (const permission_mode of ["plan", "auto", "dontAsk", "bypassPermissions", undefined]) {
    expect(decision({ ...bashCall(command), permission_mode })).toBeUndefined();
  }
  expect(
    decision({ ...bashCall(command), tool_input: { command, dangerouslyDisableSandbox: true } }),
  ).toBeUndefined();
});
