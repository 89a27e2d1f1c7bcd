import { DEFINITIONS_OPTIONS, OUTLINE_OPTIONS, USES_OPTIONS } from "../definitions/options.ts";
import { usageError } from "../errors.ts";
import { INVENTORY_OPTIONS, type Option, type OptionTable, SEARCH_OPTIONS } from "../options/table.ts";
import { FUZZY_OPTIONS, RANK_OPTIONS } from "../ranking/options.ts";
import { ACTIONS, byFlag, DISPLAY, type Display, SETTINGS, TRANSLATED } from "./flags.ts";
import { insteadOf } from "./instead.ts";
import { checkWords, KNOWN_FLAGS, toWords, type Word } from "./words.ts";

export type Action = keyof typeof ACTIONS | "matches";

export interface Invocation {
  action: Action;
  /** Library options, not yet checked. */
  options: Record<string, unknown>;
  display: Display;
}

const TABLES: Partial<Record<Action, OptionTable>> = {
  files: FUZZY_OPTIONS,
  def: { ...DEFINITIONS_OPTIONS, pattern: SEARCH_OPTIONS.pattern },
  uses: { ...USES_OPTIONS, pattern: SEARCH_OPTIONS.pattern },
  outline: OUTLINE_OPTIONS,
  rank: { ...RANK_OPTIONS, pattern: SEARCH_OPTIONS.pattern },
  inventory: INVENTORY_OPTIONS,
};

/** Kept for the index host, which parses many commands. */
const APPLICABLE = new Map<OptionTable, ReturnType<typeof byFlag>>();

export function parseArguments(args: string[], words = toWords(args)): Invocation {
  if (args.join() === "-h" || words.some(({ flag }) => flag === "--help")) {
    return { action: "help", options: {}, display: {} };
  }
  checkWords(words, args);
  const action = actionOf(words);
  const table = TABLES[action] ?? SEARCH_OPTIONS;
  const applicable = APPLICABLE.get(table) ?? byFlag(table, DISPLAY);
  APPLICABLE.set(table, applicable);
  const options: Record<string, unknown> = {};
  const display: Record<string, unknown> = {};
  const set = (name: string, value: unknown) => {
    if (name in DISPLAY) display[name] = value;
    else if (name in table) options[name] = value;
  };
  const add = (name: string, ...values: string[]) => {
    options[name] ??= [];
    (options[name] as string[]).push(...values);
  };

  let wantsPattern = "pattern" in table && !words.some(({ flag }) => /^pattern/.test(nameOf(flag)));
  for (const { flag, value = "" } of words) {
    if (flag === undefined && value === "-" && !wantsPattern && "input" in table) {
      display.stdin = true;
    } else if (flag === undefined) {
      add(wantsPattern ? "pattern" : "paths", value);
      wantsPattern = false;
    } else if (applicable.has(flag)) {
      const [name, option] = applicable.get(flag) as [string, Option];
      if (option.kind === "path" && name in options) throw usageError(`${flag} can be given only once`);
      // As in ripgrep, the last flag about case wins.
      if (name === "ignoreCase" || name === "smartCase") options.ignoreCase = options.smartCase = false;
      if (["list", "paths", "patterns"].includes(option.kind)) add(name, value);
      // So does the last about syntax.
      else if (name === "regex") options.syntax = "regex";
      else set(name, toValue(value, option));
    } else if (flag in TRANSLATED && "globs" in table) {
      const globs = TRANSLATED[flag]?.(value);
      if (!globs) throw usageError(`${flag} cannot take that value: ${insteadOf(flag)}`);
      add("globs", ...globs);
    } else if (flag in TRANSLATED || (KNOWN_FLAGS.has(flag) && !(nameOf(flag) in ACTIONS))) {
      throw usageError(`${flag} ${action in TABLES ? `does not apply to --${action}` : "needs --inventory"}`);
    } else {
      for (const [name, setting] of Object.entries(SETTINGS[flag] ?? {})) set(name, setting);
    }
  }

  if (wantsPattern && action !== "version" && action !== "typeList") {
    if ("name" in table) throw usageError(`--${action} needs a name`);
    throw usageError("a pattern is needed; put --pattern before one that starts with a dash. See --help.");
  }
  if ("syntax" in table && options.patternFile === undefined) options.syntax ??= "auto";
  if (options.onlyMatching) display.rowsAlone = true;
  if (action === "countMatches") options.onlyMatching = true;
  // One row settles the exit code.
  if (display.quiet && "max" in table) options.max = 1;
  const inputs = [options.patternFile, options.patternsFile, options.pathsFile, display.stdin && "-"];
  if (inputs.filter((input) => input === "-").length > 1) {
    throw usageError(
      "only one of --pattern-file, --file, --paths-file and the paths can read standard input",
    );
  }
  if (display.color !== undefined && !(DISPLAY.color.choices as readonly unknown[]).includes(display.color)) {
    throw usageError(`--color must be ${DISPLAY.color.help}`);
  }
  return { action, options, display };
}

const nameOf = (flag = "") => KNOWN_FLAGS.get(flag)?.[0] ?? "";

function actionOf(words: Word[]): Action {
  const names = words.map(({ flag }) => (flag === "--fuzzy" ? "files" : nameOf(flag)));
  const [first, second] = new Set(names.filter((name) => name in ACTIONS));
  const flagOf = (name?: string) => ACTIONS[name as keyof typeof ACTIONS].flags[0];
  if (second) throw usageError(`${flagOf(first)} cannot be combined with ${flagOf(second)}`);
  return (first as Action | undefined) ?? "matches";
}

/** What is no number becomes NaN, for the options' own check to refuse. */
function toValue(text: string, { kind }: Option): unknown {
  if (kind === "switch") return true;
  if (kind === "count") return /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (kind !== "size") return text;
  const [, digits, unit] = /^(\d+)(?:([KMGT])(?:i?B)?)?$/i.exec(text) ?? [];
  return Number(digits) * 1024 ** (unit ? "KMGT".indexOf(unit.toUpperCase()) + 1 : 0);
}
