/** All that a glob may mean as people type it. Its reading in ripgrep's syntax is always among them. */

const CLASS = String.raw`\[[!^]?\]?[^\]]*\]`;
const braces = (inner?: string) => String.raw`\{(?:\\.|[^{}\\]${inner ? `|${inner}` : ""})*\}`;
const PARENTHESES = String.raw`[@+?]?\([^()]*\)`;
const PART = new RegExp([String.raw`\\.`, CLASS, braces(braces(braces())), PARENTHESES, "."].join("|"), "gs");

/** Each pair of braces doubles them. */
const MOST_READINGS = 64;

/** Globs, each without its `!`, that together match what `glob` was meant to. */
export function readingsOf(glob: string, selects: boolean): string[] {
  const bare = glob.trim().replace(/^(["'])(.+)\1$/s, "$2") || glob;
  const pieces = split(bare, /[\s,|;]/).filter(Boolean);
  // A name may hold spaces and commas too.
  const isList = pieces.every((piece) => /(\.\w+|\*\*|\})$/.test(piece) && !piece.startsWith("!"));
  const globs = [glob, bare, ...(isList ? pieces : [])].flatMap((it) => [it, tidied(it, selects)]);
  return [...new Set([...new Set(globs)].flatMap(spellings))];
}

function tidied(glob: string, selects: boolean): string {
  const tidy = glob.replace(/(?<=.)\/(\.?\/)+/g, "/").replace(/(^|\/)\*\*(?=\.)/g, "$1**/*");
  // Only files are selected, so a folder stands for those in it.
  if (!selects || !/[^/*]\/$/.test(tidy)) return tidy;
  return `${/\/./.test(tidy) ? "" : "**/"}${tidy}**`;
}

const partsOf = (glob: string): string[] => glob.match(PART) ?? [];

function split(glob: string, separator: RegExp): string[] {
  const pieces = [""];
  for (const part of partsOf(glob)) {
    if (part.length === 1 && separator.test(part)) pieces.push("");
    else pieces[pieces.length - 1] += part;
  }
  return pieces;
}

function spellings(glob: string): string[] {
  let all = [""];
  for (const ends of partsOf(glob).map(spellingsOfPart)) {
    all = ends.flatMap((end) => all.map((start) => start + end)).slice(0, MOST_READINGS);
  }
  return all;
}

/** Real names hold brackets, braces and parentheses, so each also stands for itself. */
function spellingsOfPart(part: string): string[] {
  if (part.length === 1 || part.startsWith("\\")) return [part];
  const itself = part.replace(/[\\*?[\]{},]/g, "\\$&");
  if (part.startsWith("[")) return [hasBackwardRange(part) ? itself : `{${part},${itself}}`];
  if (part.startsWith("{")) return [...oneOf(split(part.slice(1, -1), /[,|]/)), itself];

  // The shell's @(a|b) and ?(a), or a regex's (a|b).
  const [start, list] = part.slice(0, -1).split("(") as [string, string];
  const asTyped = spellings(list).map((inside) => `${start}(${inside})`);
  const choices = [...split(list, /\|/), ...(start === "?" ? [""] : [])];
  return start === "" && choices.length === 1 ? asTyped : [...asTyped, ...oneOf(choices)];
}

/** The engine passes over an empty choice in braces, so that takes a glob of its own. */
function oneOf(choices: string[]): string[] {
  const spelled = new Set(choices.flatMap((choice) => [choice, choice.trim()]).flatMap(spellings));
  const mayBeEmpty = spelled.delete("");
  return [`{${[...spelled]}}`, ...(mayBeEmpty ? [""] : [])];
}

/** As in `[user-id]`, which can only be a name. */
const hasBackwardRange = (members: string) =>
  [...members.slice(1, -1).matchAll(/(?=(.)-(.))/gsu)].some(([, low = "", high = ""]) => low > high);
