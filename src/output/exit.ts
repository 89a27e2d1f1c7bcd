import { toRepoSearchError } from "../errors.ts";
import { escapeLines, toJsonLine } from "./escape.ts";
import { isClosedPipe, processStreams } from "./stdio.ts";

export const EXIT = { complete: 0, failure: 1, usage: 2, incomplete: 3 } as const;

/** Prints a failure, and returns the exit code for it. */
export function reportFailure(
  program: string,
  failure: unknown,
  asJson: boolean,
  { stdout, stderr } = processStreams,
): number {
  if (isClosedPipe(failure)) return EXIT.complete;
  const { code, message } = toRepoSearchError(failure);
  try {
    if (asJson) stdout.write(toJsonLine({ error: { code, message } }));
    else stderr.write(`${program}: ${escapeLines(message).replaceAll("\n", "\n  ")}\n`);
  } catch {
    // With nowhere to write, the exit code alone tells of the failure.
  }
  return code === "usage" || code === "bad-regex" ? EXIT.usage : EXIT.failure;
}
