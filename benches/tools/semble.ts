import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export interface Ranked {
  /** The file of each hit, best first. */
  files: string[];
  /** From the start of the work on this tree, so with any indexing. */
  ms: number;
}

/** Indexes `root` and answers each query. `$SEMBLE_PYTHON` is a Python that has semble installed. */
export function askSemble(root: string, queries: string[]): Ranked[] {
  const script = fileURLToPath(new URL("ask_semble.py", import.meta.url));
  const input = JSON.stringify({ root, queries });
  return JSON.parse(
    execFileSync(process.env.SEMBLE_PYTHON || "python3", [script], { input, encoding: "utf8" }),
  );
}
