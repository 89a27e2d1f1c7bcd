import { readFileSync, readlinkSync } from "node:fs";

/** Where Claude Code collects a command's output. */
const HOSTS_FILE = /\/tasks\/[\w-]+\.output$/;

/**
 * Who gets the standard output of a process that an agent's shell has started: the model, or else a file or another
 * program. A host starts each shell in a session of its own, whose first process writes to the model. Undefined
 * where that cannot be seen, which is anywhere but on Linux.
 */
export function readerOf(pid: number): "model" | "program" | undefined {
  const outputOf = (id: number | string) => readlinkSync(`/proc/${id}/fd/1`);
  const about = (id: number | string, what: string) => readFileSync(`/proc/${id}/${what}`, "utf8");
  try {
    // In a sandbox, /proc can number processes differently.
    const writer = pid === process.pid ? "self" : pid;
    const output = outputOf(writer);
    if (/^\/(?!dev\/pts\/)/.test(output)) return HOSTS_FILE.test(output) ? "model" : "program";
    const [, parent = "", , session = ""] = about(writer, "stat")
      .replace(/^.*\) /s, "")
      .split(" ");
    const isFromShell = /^(?:ba|da|z)?sh\n$/.test(about(parent, "comm"));
    if (isFromShell && outputOf(parent) !== output) return "program";
    return outputOf(session) === output ? "model" : undefined;
  } catch {
    return undefined;
  }
}
