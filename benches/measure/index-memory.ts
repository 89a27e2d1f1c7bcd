import { fileURLToPath } from "node:url";
import { runCommand } from "./process.ts";

export interface Workload {
  /** Each is an edit and two queries. */
  steps: number;
  words: string[];
}

/** Bytes that an open repository adds to a process: when ready, after a fifth of the steps, and after all. */
export interface IndexMemory {
  opened: number;
  early: number;
  late: number;
}

/** Measures in a process of its own, where no earlier case has left freed memory to be reused. */
export function probeIndexMemory(root: string, workload: Workload): IndexMemory {
  const probe = fileURLToPath(new URL("index-memory-probe.ts", import.meta.url));
  const argv = [process.execPath, ...process.execArgv, "--expose-gc", probe, JSON.stringify(workload)];
  return JSON.parse(runCommand({ argv, cwd: root, succeeds: [0] }).output);
}
