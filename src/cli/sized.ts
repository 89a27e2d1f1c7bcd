/**
 * Holds an answer to what the agent's host passes on whole. A host cuts rows out of the middle of a longer one, and
 * the offset at its end then skips them.
 */
import { type Agent, roomUnder } from "../agent-hosts.ts";
import { flagVocabulary } from "../options/vocabulary.ts";
import { EXIT } from "../output/exit.ts";
import { clip, cutAfter, cutShort, mostThatFit } from "../output/fit.ts";
import { isOfPage, renderIncomplete } from "../output/report.ts";
import { PLAIN } from "../output/style.ts";
import { formatSize } from "../quantities.ts";
import type { Incomplete, Match, Notice } from "../results/types.ts";
import { type ClaudeSettings, deciding } from "../settings/claude.ts";
import type { Withholding } from "../withheld/withholding.ts";
import type { Invocation } from "./arguments.ts";
import type { CommandContext } from "./context.ts";
import { readerOf } from "./reader.ts";
import { exitsAsGrep, grepExitCode, ROW_FIELDS } from "./verdict.ts";

interface Result {
  incomplete: Incomplete<string> | null;
  notices?: Notice[];
}

interface Rows {
  length: number;
  slice(start: 0, end: number): unknown;
}

/** With fewer rows than this, no host cuts an answer. */
const FEW_ROWS = 50;
/** No host can be set to cut an answer of this size. */
const SMALL_BYTES = 1024;

export interface Audience {
  invocation: Invocation;
  context: CommandContext;
  /** The hosts that run this command. */
  agents: Agent[];
  claude: ClaudeSettings[];
  withholding: Withholding;
}

/** Prints `result` through `present`, with what was withheld and as many rows as reach the model. Returns the exit code. */
export function presentSized<Kind extends Result>(
  result: Kind,
  present: (result: Kind, context: CommandContext) => void,
  audience: Audience,
): number {
  const { display } = audience.invocation;
  if (display.quiet) return grepExitCode(result);
  const withheld = audience.withholding.notices();
  const noted =
    withheld.length > 0 ? { ...result, notices: [...(result.notices ?? []), ...withheld] } : result;
  const code = presentWhatFits(noted, present, audience);
  return exitsAsGrep(display) ? grepExitCode(result) : code;
}

function presentWhatFits<Kind extends Result>(
  result: Kind,
  present: (result: Kind, context: CommandContext) => void,
  audience: Audience,
): number {
  const { context, invocation } = audience;
  const whole = () => {
    present(result, context);
    return result.incomplete ? EXIT.incomplete : EXIT.complete;
  };
  if (!mayBeSized(audience)) return whole();

  const field = ROW_FIELDS.find((name) => name in result) ?? "";
  const rows = Reflect.get(result, field) as Rows | undefined;
  const withRows = (count: number, incomplete: Result["incomplete"]) =>
    capture(context, (into) => present({ ...result, [field]: rows?.slice(0, count), incomplete }, into));
  // A row takes two bytes at least, so this many show whether a long list fits.
  const most = Math.min(rows?.length ?? 0, roomUnder(audience.agents, "command"));
  const text = withRows(most, result.incomplete);
  const size = Buffer.byteLength(text);
  if (size <= SMALL_BYTES || size <= roomFor(result.incomplete !== null, audience)) return whole();
  if (!goesToModel(audience)) return whole();

  const bytes = roomFor(true, audience);
  if (!rows) {
    if (invocation.display.json) return whole();
    context.stdout.write(firstLines(text, bytes));
    return EXIT.incomplete;
  }
  const page = { rows: Number.POSITIVE_INFINITY, offset: Number(invocation.options.offset ?? 0), bytes };
  const cut = (count: number) =>
    count < rows.length ? cutAfter(count, page, result.incomplete, flagVocabulary) : result.incomplete;
  const count = mostThatFit(most, (each) => Buffer.byteLength(withRows(each, cut(each))) <= bytes);
  if (count === 0 && !invocation.display.json) {
    // The context before a match would take all the room.
    const first = rows.slice(0, 1);
    const brief =
      field === "matches"
        ? [...(first as Iterable<Match>)].map((match) => ({ ...match, before: [] }))
        : first;
    const row = capture(context, (into) => present({ ...result, [field]: brief, incomplete: null }, into));
    context.stdout.write(cutShort(row, renderIncomplete(cut(1), PLAIN), bytes));
    return EXIT.incomplete;
  }
  const shown = Math.max(count, 1);
  present({ ...result, [field]: rows.slice(0, shown), incomplete: cut(shown) }, context);
  return cut(shown) ? EXIT.incomplete : EXIT.complete;
}

/** Claude Code gives its commands no terminal, but its variable reaches the terminal of an editor. */
const mayBeSized = ({ agents, invocation, context }: Audience) =>
  agents.length > 0 &&
  invocation.options.maxOutputBytes === undefined &&
  !(agents.includes("claude") && context.stdout.isTerminal());

/** Whether every row will be printed, however many there are. */
export const printsEveryRow = (audience: Audience) =>
  !audience.invocation.display.quiet && !(mayBeSized(audience) && goesToModel(audience));

/** Where the reader is unknown, the forms that other programs read stay whole, and so does a chosen number of rows. */
function goesToModel({ context, invocation: { action, options, display } }: Audience): boolean {
  const reader = readerOf(context.pid);
  if (reader) return reader === "model";
  const isList = /^(files|count)/.test(action);
  return !isList && !display.json && !display.vimgrep && options.max === undefined;
}

/** Whether a bound has cut an answer of so many rows, or the host's room may. */
export const mayLoseRows = ({ incomplete }: Result, rows: number, audience: Audience) =>
  incomplete ? isOfPage(incomplete.bound) : rows > FEW_ROWS && roomForModel(false, audience) !== undefined;

/** The bytes that reach the model, unless every row will be printed. */
export const roomForModel = (failed: boolean, audience: Audience) =>
  mayBeSized(audience) && goesToModel(audience) ? roomFor(failed, audience) : undefined;

function roomFor(failed: boolean, { agents, claude, context }: Audience): number {
  const setting = "bashOutputMaxChars";
  const configured = agents.includes("claude")
    ? [
        context.env.BASH_MAX_OUTPUT_LENGTH,
        ...deciding(claude, [setting]).map(({ values }) => values[setting]),
      ]
    : [];
  return roomUnder(agents, failed ? "failedCommand" : "command", configured.map(Number));
}

/** Both streams as one text, as the model gets them. */
function capture(context: CommandContext, print: (into: CommandContext) => void): string {
  let text = "";
  const write = (piece: string) => {
    text += piece;
  };
  print({ ...context, stdout: { ...context.stdout, write }, stderr: { ...context.stderr, write } });
  return text;
}

/** An inventory has no offset. It goes on from a line of a file, or from a path. */
function firstLines(text: string, bytes: number): string {
  const lines = text.split("\n");
  const isHeading = (line: string) => !line.startsWith(" ");
  const render = (count: number) => {
    const path =
      lines
        .slice(0, count + 1)
        .findLast(isHeading)
        ?.replace(/: [^:]*$/, "") ?? "";
    const line = /^ {2}(\d+): /.exec(lines[count] ?? "")?.[1];
    const rest = line
      ? `read on in ${path} with --lines ${line}-`
      : isHeading(lines[count] ?? "")
        ? `ask again for ${path}`
        : `list the rest of ${path} with --files --max-depth 1`;
    const footer = `stopped to fit ${formatSize(bytes)}; ${clip(rest, bytes / 2)}, and for any later path ask again`;
    return `${lines.slice(0, count).join("\n")}\nINCOMPLETE (max-output-bytes): ${footer}\n`;
  };
  return render(
    mostThatFit(Math.min(lines.length - 2, bytes), (count) => Buffer.byteLength(render(count)) <= bytes),
  );
}
