/** grep and ripgrep search what is piped to them. Searching the folder in its place would pass for their answer. */
import { usageError } from "../errors.ts";
import { SEARCH_OPTIONS } from "../options/table.ts";
import type { Notice } from "../results/types.ts";
import type { Invocation } from "./arguments.ts";
import type { CommandContext } from "./context.ts";

/** Runs a search: of the input if that is named, and never of the working folder in its place. */
export async function mindingInput<Result extends { notices: Notice[] }>(
  { options, display }: Invocation,
  context: CommandContext,
  search: (input?: Buffer) => Promise<Result>,
): Promise<Result> {
  if (display.stdin)
    return search(context.readStdin(Number(options.maxBytes) || SEARCH_OPTIONS.maxBytes.default));
  if (options.paths || options.pathsFile || options.patternFile === "-" || options.patternsFile === "-") {
    return search();
  }
  if (!isSilentPipe(context)) return search();
  const result = await search();
  // The writer may have been slower to start than this program.
  isSilentPipe(context);
  const message = "searched the folder, not standard input; name - to search the input";
  return { ...result, notices: [...result.notices, { code: "input-not-searched", message }] };
}

/** Refuses a pipe that is not silent. */
function isSilentPipe(context: CommandContext): boolean {
  const state = context.stdinState();
  if (state !== "data") return state === "silent";
  throw usageError("there is input, and no path: name - to search the input, or . for the folder");
}
