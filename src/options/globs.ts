/** Globs as the engine takes them. */
import { readingsOf } from "./glob-readings.ts";
import type { FilesOptions } from "./types.ts";

const onWindows = process.platform === "win32";

/** On Windows, a glob with no `/` may separate folders with `\`. In `\[id\].ts` the backslashes are still escapes. */
const separated = (glob: string) => (onWindows && !/\/|\\]/.test(glob) ? glob.replaceAll("\\", "/") : glob);

/** In a deny rule, `C:\a` is the absolute `//C/a`. */
export const withSlashes = (rule: string) =>
  onWindows ? separated(rule).replace(/^([a-z]):\//i, "//$1/") : rule;

/** As in ripgrep, those that ignore case come last, and so win. */
export const globsOf = ({ globs = [], iglobs = [] }: FilesOptions, root: string) => [
  ...globs.flatMap((glob) => spelledOut(glob, root, (reading) => reading)),
  ...iglobs.flatMap((glob) => spelledOut(glob, root, (reading) => inAnyCase(reading.normalize()))),
];

/** The path of the root stays as it is, since the engine looks it up on the disk. */
function spelledOut(typed: string, root: string, respell: (reading: string) => string): string[] {
  const sign = typed.startsWith("!") ? "!" : "";
  const glob = separated(typed.slice(sign.length));
  const top = `${separated(root)}/`;
  const start = glob.startsWith(top) ? top : "";
  return readingsOf(glob.slice(start.length), sign === "").map((reading) => sign + start + respell(reading));
}

const GLOB_PART = /\[[!^]?\]?(?:\[:[a-z]+:\]|[^\]])*\]|\\?\p{L}|\\./gsu;

/** `*.md` becomes `*.[mM][dD]`. A class matches one byte, so other letters become alternatives. */
function inAnyCase(glob: string): string {
  return glob.replace(GLOB_PART, (part) => {
    if (part.startsWith("[")) return part.replace(/\[:[a-z]+:\]|[a-z]-[a-z]|[a-z]/gi, inBothCases);
    const [lower, upper] = [part.toLowerCase(), part.toUpperCase()].map((it) => it.replace(/^\\/, ""));
    if (lower === upper) return part;
    return /[a-z]/i.test(part) ? `[${lower}${upper}]` : `{${lower},${upper}}`;
  });
}

const inBothCases = (members: string) =>
  members.startsWith("[") ? members : members.toLowerCase() + members.toUpperCase();
