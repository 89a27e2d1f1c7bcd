import type { SearchRequest, Summary } from "../native/contract.ts";
import type { OptionName } from "../options/table.ts";
import type { Syntax } from "../options/types.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { plural } from "../quantities.ts";
import { advise, suggest } from "./advice.ts";
import {
  hasDotBetweenWords,
  hasGrepOperators,
  hasSingleLineWildcard,
  looksLikeLiteral,
  looksLikeRegex,
} from "./pattern-shape.ts";
import type { Notice, NoticeCode } from "./types.ts";

/** How much of a pattern is looked at. */
const SAMPLE_LENGTH = 4096;

const ENDS_SEARCH = ["timeout", "walk-budget", "max-total-bytes", "max-output-bytes"];

interface Asked {
  request: SearchRequest;
  patterns: Uint8Array[];
  /** None for a list of files. */
  syntax?: Syntax | "auto";
}

/** Why an answer with no rows may be empty. No notice quotes the pattern. */
export function explainEmpty(
  summary: Summary,
  { request, patterns, syntax }: Asked,
  vocabulary: Vocabulary,
): Notice[] {
  const notices: Notice[] = [];
  const note = (code: NoticeCode, fact: string, ...remedies: (string | undefined)[]) =>
    notices.push({ code, message: advise(fact, ...remedies) });

  if (summary.passedOver > 0) {
    // More rows may lie behind the bound that ended the search, which the answer names.
    if (summary.gaps.some(({ bound }) => ENDS_SEARCH.includes(bound))) return notices;
    note(
      "offset-past-end",
      `the search found only ${plural(summary.passedOver, "row")}`,
      suggest("lower", vocabulary("offset")),
    );
    return notices;
  }

  const filters = filtersOf(request).flatMap((filter) => vocabulary(filter) ?? []);
  if (!summary.selectedAnyFile && filters.length > 0 && summary.gaps.length === 0) {
    note("no-file-selected", `${filters.join(" and ")} selected no file`, globAdvice(request));
  }
  if (summary.skipped.ignored > 0 && request.ignore) {
    const entries = plural(summary.skipped.ignored, "entry", "entries");
    note("ignored-entries", `ignore rules left out ${entries}`, suggest("try", vocabulary("noIgnore", true)));
  }

  // A pattern that matches too much, not too little, empties these.
  if (request.invert || request.mode === "files-without-match") return notices;

  const samples = patterns.map((bytes) => Buffer.from(bytes).toString().slice(0, SAMPLE_LENGTH));
  const tryRegex = suggest("try", vocabulary("regex", true));
  if ((syntax === "literal" || syntax === "regex") && samples.some(hasGrepOperators)) {
    const fact = `the pattern ${syntax === "regex" ? "" : "was taken literally but "}looks like a regex in grep's syntax`;
    const rewrite = "write the operators | ( ) + ? { } with no backslash";
    note("looks-like-regex", fact, syntax === "regex" ? rewrite : `${tryRegex}, and ${rewrite}`);
  } else if (syntax === "literal" && samples.some((text) => looksLikeRegex(text, request.multiline))) {
    note("looks-like-regex", "the pattern was taken literally but looks like a regex", tryRegex);
  } else if (syntax === "literal" && request.ignoreCase && samples.some(hasDotBetweenWords)) {
    // Code is full of dots, but a caller who is unsure of the case is often unsure of the separator too.
    note("looks-like-regex", "the pattern was taken literally, so a dot matches only a dot", tryRegex);
  }
  if (syntax === "regex" && samples.some(looksLikeLiteral)) {
    const fact = "the pattern was taken as a regex but looks like literal text";
    note("looks-like-literal", fact, suggest("try again with", vocabulary("regex", false)));
  }
  if (syntax !== "literal" && request.multiline && !request.dotAll && samples.some(hasSingleLineWildcard)) {
    note("dot-stops-at-line-end", "a dot does not match a line break", "start the regex with (?s)");
  }
  if (patterns.some((bytes) => bytes.at(-1) === 0x0a)) {
    const fact = request.patternFile
      ? "the pattern file ends in a blank line"
      : "the pattern ends in a line break";
    note("trailing-blank-line", `${fact}, which must match too`, "remove it");
  }
  if (request.patternFile && samples.some((text) => /[ \t](\r?\n|$)|\r(?!\n)/.test(text))) {
    note("trailing-white-space", "a line of the pattern file ends in white space, which must match too");
  }
  if (!request.patternFile && samples.some((text) => text.includes("\uFFFD"))) {
    const fact = "the pattern is not all UTF-8, or holds U+FFFD in place of bytes that were lost on the way";
    note("replacement-character", fact, suggest("pass exact bytes with", vocabulary("patternFile")));
  }

  if (summary.toBoundary !== "" && request.paths.every((path) => path === "." || path === "./")) {
    const fact = "only a subfolder of the repository was searched";
    note("subfolder-only", fact, suggest("search all of it with", vocabulary("paths", summary.toBoundary)));
  }
  return notices;
}

function globAdvice({ globs, root }: SearchRequest): string | undefined {
  const selecting = globs.filter((glob) => !/^(!|\.\.\/)/.test(glob) && !glob.startsWith(root));
  // An extension at the end means files, and ** already reaches into folders.
  const folder = selecting.find((glob) => !/[^/]\.[^/]{0,80}$|\*\*\/?\*?$/.test(glob));
  if (folder) {
    const name = folder.replace(/^(\.|\*\*)?\/|\/$/g, "");
    const orPart = /[*/]/.test(folder) ? "" : `, or *${name}* for part of a file's name`;
    return `a glob matches files, so for those in a folder of that name use **/${name}/**${orPart}`;
  }
  return selecting.some((glob) => /^(?!\*\*\/).*\/./.test(glob))
    ? "a glob with a slash is anchored, so start it with **/ to match at any depth"
    : undefined;
}

function filtersOf({ globs, types, typesNot, hidden, maxDepth }: SearchRequest): OptionName[] {
  const used = {
    globs: globs.length > 0,
    types: types.length > 0,
    typesNot: typesNot.length > 0,
    noHidden: !hidden,
    maxDepth: maxDepth !== undefined,
  };
  return (Object.keys(used) as (keyof typeof used)[]).filter((filter) => used[filter]);
}
