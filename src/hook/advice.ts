import { qualifiedName } from "../mcp/names.ts";

/** Shell syntax that can make a reader write or run something. */
export interface Hazard {
  sign: RegExp;
  /** For the human who is asked. */
  risk: string;
  /** For the model: a way to do the same job without it. */
  lane: string;
}

const TEXT_LANE =
  "If those characters are text to search for, put it in single quotes in an otherwise plain command, " +
  "or write it to a file and pass --pattern-file <file>.";

const SUBSTITUTION = {
  risk: "a substitution, which can run another program",
  lane: `To search a computed list of paths, write them to a file, one a line, and pass --paths-file <file>. ${TEXT_LANE}`,
};

const REDIRECTION: Hazard = {
  sign: /[<>]/,
  risk: "a redirection, which can write or read any file",
  lane: `Output is already bounded, so it needs no redirection; 2>&1 and 2>/dev/null are fine in a plain command. ${TEXT_LANE}`,
};

const CONTINUATION = {
  risk: "a line continuation, which can hide other shell syntax",
  lane:
    "Write the command on one line. A long list of paths can go in --paths-file <file>, " +
    "and a pattern of several lines in --pattern-file <file>.",
};

export const BASH_HAZARDS: Hazard[] = [
  { ...SUBSTITUTION, sign: /`|[$<>]\(|\$\[|\$\{(?!\w+\})|\s=\(/ },
  REDIRECTION,
  { ...CONTINUATION, sign: /\\\r?\n/ },
];

export const POWERSHELL_HAZARDS: Hazard[] = [
  { ...SUBSTITUTION, sign: /[({]/ },
  { ...REDIRECTION, lane: REDIRECTION.lane.replace("/dev/null", () => "$null") },
  { ...CONTINUATION, sign: /`\r?\n/ },
];

export function reasonToAsk({ risk }: Hazard): string {
  return `repo-search only reads, but this command also appears to hold ${risk}.`;
}

export function laneAdvice({ risk, lane }: Hazard, server: string): string {
  return (
    `This repo-search command appears to hold ${risk}, so it can need the user's approval. ${lane} ` +
    `The ${qualifiedName("search", server)} tool takes any pattern and any paths with no shell and no prompt.`
  );
}

export function introduction(spelling: string, server: string): string {
  return [
    "This project has repo-search: indexed, read-only search that sees every finished write and needs no permission prompt.",
    `${qualifiedName("search", server)} finds text or a regex, a name's definition or uses, or the code that a few words describe; ` +
      `${qualifiedName("files", server)} finds files by glob or rough name; and ${qualifiedName("inventory", server)} lists, outlines or reads many paths in one call.`,
    `In a shell it is: ${spelling} '<text>' [path...], with --def, --uses, --rank, --files or --help.`,
    "An answer is complete unless it says INCOMPLETE.",
  ].join("\n");
}
