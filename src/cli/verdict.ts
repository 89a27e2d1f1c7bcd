/** The exit codes of `-q` and `--exit-code`, which are grep's. */
import { EXIT } from "../output/exit.ts";
import type { Display } from "./flags.ts";

export const GREP_EXIT = { found: 0, notFound: 1, error: 2 } as const;

export const exitsAsGrep = (display: Display) => Boolean(display.quiet || display.exitCode);

/** The fields that may hold a result's rows, which `--offset` counts. */
export const ROW_FIELDS = ["matches", "files", "counts", "definitions", "hits"] as const;

type Answer = { incomplete: unknown; results?: { exists?: boolean }[] } & {
  [List in (typeof ROW_FIELDS)[number]]?: { length: number };
};

export function grepExitCode(answer: Answer): number {
  const isFound = answer.results?.every((item) => item.exists) ?? ROW_FIELDS.some((it) => answer[it]?.length);
  if (isFound) return GREP_EXIT.found;
  return answer.incomplete ? EXIT.incomplete : GREP_EXIT.notFound;
}
