import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { ctl, makeTree, onWindows, programs } from "../support/index.ts";

const has = (shell: string) => !onWindows && spawnSync(shell, ["-c", "true"]).status === 0;

/** Runs `commands` in a shell that has loaded the completions, and returns the first word of each line. */
function inShell(shell: string, commands: string): string[] {
  const cwd = makeTree({
    script: ctl(".", ["completions", shell]).stdout,
    "repo-search": `#!/bin/sh\nexec '${process.execPath}' '${programs.cli}' "$@"\n`,
    "repo-search-ctl": "",
  });
  for (const name of ["repo-search", "repo-search-ctl"]) chmodSync(join(cwd, name), 0o755);
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  const { stdout, stderr } = spawnSync(shell, ["-c", commands], { cwd, env, encoding: "utf8" });
  expect(stderr).toBe("");
  return stdout.match(/^\S+/gm) ?? [];
}

const CASES = [
  ["repo-search --pattern-", "--pattern-file"],
  ["repo-search --type rus", "rust"],
  ["repo-search --color al", "always"],
  ["repo-search-ctl doc", "doctor"],
  ["repo-search-ctl index reb", "rebuild"],
];

it.runIf(has("bash")).each(CASES)("bash completes %s", (line, word) => {
  const words = line.split(" ");
  const call = `${words[0]?.replace(/^|-/g, "_")} ${words[0]} ${words.at(-1)} ${words.at(-2)}`;
  const setUp = `source script; COMP_WORDS=(${line}); COMP_CWORD=${words.length - 1}`;
  expect(inShell("bash", `${setUp}; ${call}; printf '%s\\n' "\${COMPREPLY[@]}"`)).toEqual([word]);
});

it.runIf(has("fish")).each(CASES)("fish completes %s", (line, word) => {
  expect(inShell("fish", `source script; complete -C '${line}'`)).toContain(word);
});

it.runIf(has("zsh"))("zsh registers both programs", () => {
  const commands =
    "autoload compinit; compinit -Du; source ./script; print -l $_comps[repo-search] $_comps[repo-search-ctl]";
  expect(inShell("zsh", commands)).toEqual(["_repo-search", "_repo-search"]);
});

it.each([[["completions", "csh"]], [["indx"]], [["index"]], [["index", "start", "--nope"]], [[]]])(
  "repo-search-ctl %j exits 2 and lists the choices",
  (args) => {
    expect(ctl(".", args)).toMatchObject({ status: 2, stderr: expect.stringContaining("choose one of") });
  },
);
