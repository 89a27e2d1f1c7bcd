/**
 * Whether a command outside the grammar may run repo-search. Such a command cannot be parsed, so every use
 * of the name counts unless it is plainly another program's argument, as in `cd repo-search && make >log`.
 */

/** The name however it is quoted, but not `repo-search-ctl`, `repo-search.md` or `repo-search/src`. */
const NAME = new RegExp(
  String.raw`(?<!(?<!\$)[\w.])${[..."repo-search"].join(String.raw`['"\\$]*`)}(?:\.(?:[cm]?js|cmd|exe))?(?![\w./-])`,
  "gi",
);
/** Before each place where a command can start, in quotes or not. The `&` of `>&file` is not one. */
const COMMAND_START = /(?<![\\<>])(?=[;&|\n])|(?=[()`])/;
const OPENING = /^[;&|\n(]?[ \t]*(?:(?:if|then|elif|else|while|until|do)[ \t]+)*/;
const FIRST_WORDS = /^([\w./-]+)[ \t]+(\w*)/;
const RUNS_ITS_ARGUMENTS =
  /(?:^|\/)(?:[np]+x|bunx|node(?:js)?|deno|env|exec|eval|command|builtin|noglob|time|timeout|nice|nohup|stdbuf|setsid|sudo|doas|watch|xargs|parallel|find|strace|function|coproc|(?:ba|da|z)?sh)$/;
const PACKAGE_MANAGER = /(?:^|\/)(?:p?npm|yarn|bun)$/;
const MANAGES_PACKAGES = /^(?:i|install|add|remove|rm|uninstall|update|ls|list|view|info|why)$/;
const QUOTE = /['"]/;

export function mayInvokeRepoSearch(command: string): boolean {
  // A backslash joins two lines, except in a comment or after another backslash.
  return ["", "\n"].some((reading) => namesItAsProgram(command.replaceAll("\\\n", reading)));
}

function namesItAsProgram(command: string): boolean {
  let afterQuote = false;
  for (const piece of command.split(COMMAND_START)) {
    const uses = [...piece.matchAll(NAME)];
    for (const use of [uses[0], uses.at(-1)]) {
      if (use && !isAnotherProgram(piece.slice(0, use.index), afterQuote)) return true;
    }
    afterQuote ||= QUOTE.test(piece);
  }
  return false;
}

function isAnotherProgram(lead: string, afterQuote: boolean): boolean {
  // The piece may have begun inside a string or a `${...}` that ends before the name.
  if (/(?<!\$\{\w+)\}/.test(lead) || (afterQuote && QUOTE.test(lead))) return false;
  const [, program, subcommand = ""] = FIRST_WORDS.exec(lead.replace(OPENING, "")) ?? [];
  if (program === undefined) return false;
  return PACKAGE_MANAGER.test(program)
    ? MANAGES_PACKAGES.test(subcommand)
    : !RUNS_ITS_ARGUMENTS.test(program);
}
