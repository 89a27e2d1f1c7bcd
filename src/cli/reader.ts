import { readFileSync, readlinkSync } from "node:fs";

/** Where Claude Code collects a command's output. */
const HOSTS_FILE = /\/tasks\/[\w-]+\.output$/;

/**
 * Who gets the standard output of a process that an agent's shell has started: the model, or else a file or another
 * program. A host starts each shell in a session of its own, whose first process writes to the model. Undefined
 * where that cannot be seen, which is anywhere but on Linux.
 */
export function readerOf(pid: number): "model" | "program" | undefined {
  const outputOf = (process: number | string) => readlinkSync(`/proc/${process}/fd/1`);
  const about = (process: number | string, what: string) => readFileSync(`/proc/${process}/${what}`, "utf8");
  try {
    const output = outputOf(pid);
    if (/^\/(?!dev\/pts\/)/.test(output)) return HOSTS_FILE.test(output) ? "model" : "program";
    const [, parent = "", , session = ""] = about(pid, "stat")
      .replace(/^.*\) /s, "")
      .split(" ");
    const isFromShell = /^(?:ba|da|z)?sh\n$/.test(about(parent, "comm"));
    if (isFromShell && outputOf(parent) !== output) return "program";
    return outputOf(session) === output ? "model" : undefined;
  } catch {
    return undefined;
  }
}
