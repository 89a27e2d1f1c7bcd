/** Puts `repo-search`, and nothing else, on the path of the agent's shell. */
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launcherPath } from "../host/launcher.ts";
import { shellWord } from "./grammar.ts";

/** `envFile` is the script that Claude Code runs before each command of this conversation. */
export function extendPath(envFile: string): void {
  const folder = dirname(launcherPath() ?? writeScript(join(dirname(envFile), "repo-search")));
  // In Git Bash the colon of C:\ would split the entry.
  const entry = process.platform === "win32" ? `"$(cygpath ${shellWord(folder)})"` : shellWord(folder);
  appendFileSync(envFile, `export PATH=${entry}:"$PATH"\n`);
}

function writeScript(folder: string): string {
  const script = join(folder, "repo-search");
  const words = [process.execPath, join(__dirname, "repo-search.cjs")].map(shellWord);
  mkdirSync(folder, { recursive: true });
  writeFileSync(script, `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, { mode: 0o755 });
  return script;
}
