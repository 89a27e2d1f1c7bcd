import { version } from "../../package.json";
import { agentsRunning } from "../agent-hosts.ts";
import { asLogLine, logging } from "../debug.ts";
import { fileTypes } from "../native/calls.ts";
import type { SearchMode } from "../options/types.ts";
import { flagVocabulary } from "../options/vocabulary.ts";
import { toJsonLine } from "../output/escape.ts";
import { EXIT, reportFailure } from "../output/exit.ts";
import type { Caller } from "../query/caller.ts";
import { answerLazily } from "../query/search.ts";
import { readClaudeSettings } from "../settings/claude.ts";
import { surroundingsOf } from "../settings/surroundings.ts";
import { withheldFrom } from "../withheld/rules.ts";
import { type Action, type Invocation, parseArguments } from "./arguments.ts";
import { printingAsFound } from "./as-found.ts";
import type { CommandContext } from "./context.ts";
import { presentSearch } from "./present.ts";
import { engineWithProgress } from "./progress.ts";
import { type Audience, mayLoseRows, presentSized } from "./sized.ts";
import { mindingInput } from "./stdin.ts";
import { exitsAsGrep, GREP_EXIT } from "./verdict.ts";
import { toWords } from "./words.ts";

const MODES: Partial<Record<Action, SearchMode>> = {
  filesWithMatches: "files",
  filesWithoutMatch: "files-without-match",
  count: "count",
  countMatches: "count",
};

export const extras = () => import("./extras.ts");

/** The whole command, from its arguments to its output. Returns the exit code. */
export async function runCommand(context: CommandContext): Promise<number> {
  const words = toWords(context.args);
  let invocation: Invocation | undefined;
  try {
    invocation = parseArguments(context.args, words);
    return await run(invocation, context);
  } catch (error) {
    const asJson = words.some(({ flag }) => flag === "--json");
    const code = reportFailure("repo-search", error, asJson, context);
    return code === EXIT.failure && invocation && exitsAsGrep(invocation.display) ? GREP_EXIT.error : code;
  }
}

/** The same, but a failure is thrown instead of reported. */
export const attemptCommand = (context: CommandContext) => run(parseArguments(context.args), context);

async function run(invocation: Invocation, context: CommandContext): Promise<number> {
  const { action, display } = invocation;
  const show = (text: string) => {
    context.stdout.write(text);
    return EXIT.complete;
  };
  if (action === "help") return show((await extras()).help());
  if (action === "version") return show(display.json ? toJsonLine({ version }) : `repo-search ${version}\n`);
  if (action === "typeList") return show(display.json ? toJsonLine(fileTypes()) : typeList());

  const agents = agentsRunning(context.env);
  const around = surroundingsOf(context.cwd, context.boundary(), context.env);
  const claude = readClaudeSettings(around);
  const codex = agents.includes("codex") ? (await extras()).codexRules(around) : [];
  const withholding = withheldFrom(agents, around, codex, claude);
  return query({ invocation, context, agents, claude, withholding }).catch((error) => {
    throw withholding.explain(error);
  });
}

async function query(audience: Audience): Promise<number> {
  const { invocation, context, withholding } = audience;
  const { action, options, display } = invocation;
  const { cwd: root, readStdin, tempFolder } = context;
  const caller: Caller = { vocabulary: flagVocabulary, readStdin, tempFolder, wantsDetails: display.json };
  const placed = { ...options, root, deny: withholding.deny };
  if (action === "inventory") return (await extras()).runInventory(placed, caller, audience);
  const explains = display.debug || context.env.REPO_SEARCH_DEBUG;
  const log = explains ? (message: string) => context.stderr.write(asLogLine(message)) : undefined;
  const silent = withholding.watch(engineWithProgress(context, !display.noIndex, log));
  const engine = log ? logging(silent, log) : silent;
  if (action === "rank" || "fuzzy" in options)
    return (await extras()).runRanked(placed, caller, engine, audience);
  if (action === "def" || action === "outline" || action === "uses")
    return (await extras()).runLookup(action, placed, caller, engine, audience);
  const asFound = printingAsFound(engine, audience);
  // A list of files is seldom cut, and counting its folders would only slow it.
  const mayBeCut = action === "matches" || options.max !== undefined || audience.agents.length > 0;
  const summarised = { summary: mayBeCut && !display.json && !display.quiet, ...placed };
  const result = await (action === "files"
    ? answerLazily("list", summarised, caller, asFound.engine)
    : mindingInput(invocation, context, (input) =>
        answerLazily("search", { ...summarised, input, mode: MODES[action] }, caller, asFound.engine),
      ));
  const isCut =
    summarised.summary &&
    !display.stdin &&
    "matches" in result &&
    mayLoseRows(result, result.matches.length, audience);
  const afterCut = isCut && (await (await extras()).definitionsAfterCut(result, summarised, caller, engine));
  return presentSized(
    afterCut ? { ...result, afterCut } : result,
    (shown, into) => presentSearch(shown, display, into, into === context ? asFound.printer : undefined),
    audience,
  );
}

const typeList = () =>
  Object.entries(fileTypes())
    .map(([type, globs]) => `${type}: ${globs.join(", ")}\n`)
    .join("");
