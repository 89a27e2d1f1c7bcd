/** The ways in which patterns can be read, and the order in which they are tried. */
import { isUtf8 } from "node:buffer";
import { RepoSearchError } from "../errors.ts";
import { MAX_REGEX_BYTES } from "../options/table.ts";
import type { Syntax } from "../options/types.ts";
import { escapeRegex, fromBasic } from "./basic.ts";
import { type Signs, signsOf } from "./signs.ts";

export interface Reading {
  syntax: Syntax;
  /** The patterns in the engine's regex syntax. None for the literal reading. */
  regexes: string[];
  /** False for a reading that is only ever mentioned, because its rows would be a flood that nobody meant. */
  canAnswer: boolean;
}

const LITERAL: Reading = { syntax: "literal", regexes: [], canAnswer: true };
const METACHARACTER = /[\\.+*?()|[\]{}^$]/;

/** The first reading that matches anywhere, of those that can answer, gives the rows. */
export function readingsOf(patterns: Buffer[], syntax: Syntax | "auto", multiline: boolean): Reading[] {
  if (syntax === "literal" || (syntax === "auto" && !mayBeRegexes(patterns))) return [LITERAL];
  if (!patterns.every((pattern) => isUtf8(pattern))) {
    throw new RepoSearchError("bad-regex", "bad regex: it is not UTF-8; write a byte as (?-u:\\xE9)");
  }
  const texts = patterns.map(String);
  const regexes = { literal: texts.map(escapeRegex), regex: texts, basic: texts.map(fromBasic) };
  if (syntax !== "auto") return [{ syntax, regexes: regexes[syntax], canAnswer: true }];
  // Pasted lines are text, unless the caller asks for a regex that spans lines.
  if (!multiline && texts.some((text) => text.includes("\n"))) return [LITERAL];

  const signs = texts.map(signsOf);
  const likely = likelySyntaxes(signs, multiline);
  const distinct = new Map<string, Reading>();
  // Beside a bare `|`, grep's reading could find only the pattern's own text. What matches every line is no reading.
  const unlikely: Syntax[] = signs.some((it) => it.alternatives || it.logicalOr) ? [] : ["regex", "basic"];
  for (const tried of new Set([...likely, ...unlikely])) {
    // Where two syntaxes agree, the reading goes by the plainer name.
    const key = regexes[tried].join("\0");
    const syntax = (["literal", "regex"] as const).find((it) => regexes[it].join("\0") === key) ?? tried;
    const reading = { syntax, regexes: regexes[tried], canAnswer: likely.includes(tried) };
    if (!distinct.has(key)) distinct.set(key, syntax === "literal" ? LITERAL : reading);
  }
  return [...distinct.values()];
}

function mayBeRegexes(patterns: Buffer[]): boolean {
  return (
    patterns.reduce((bytes, pattern) => bytes + pattern.length, 0) <= MAX_REGEX_BYTES &&
    patterns.some((pattern) => METACHARACTER.test(pattern.toString("latin1"))) &&
    patterns.every((pattern) => isUtf8(pattern))
  );
}

function likelySyntaxes(signs: Signs[], multiline: boolean): Syntax[] {
  const has = (sign: keyof Signs) => signs.some((each) => each[sign]);
  if (has("alternatives")) return ["regex", "literal"];
  if (has("grepOperators")) return ["basic", "regex", "literal"];
  if (has("regex") || multiline) {
    if (has("escapedOperators")) return ["regex", "literal"];
    if (has("code")) return ["basic", "literal"];
    return has("maybeCode") ? ["basic", "regex", "literal"] : ["regex", "basic", "literal"];
  }
  if (has("codeToGrepToo")) return ["literal"];
  return has("code") ? ["literal", "basic"] : ["literal", "regex", "basic"];
}
