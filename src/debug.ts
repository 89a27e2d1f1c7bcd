/** The log of decisions: which engine ran and why, and which rule left a path out. */
import type { Job } from "./native/calls.ts";
import type { Coverage, PackedAnswer } from "./native/contract.ts";
import { escapeLine } from "./output/escape.ts";

export type Log = (message: string) => void;

export const asLogLine = (message: string) => `repo-search: ${escapeLine(message)}\n`;

/** Writes to standard error if `REPO_SEARCH_DEBUG` is set. */
export function debug(message: string): void {
  if (process.env.REPO_SEARCH_DEBUG) process.stderr.write(asLogLine(message));
}

/** The engine, with its decisions sent to `log`. */
export const logging = (engine: (job: Job) => Promise<PackedAnswer>, log: Log) => async (job: Job) => {
  const answer = await engine({ ...job, request: { ...job.request, debug: true } });
  for (const message of (JSON.parse(answer.summary) as Coverage).log) log(message);
  return answer;
};
