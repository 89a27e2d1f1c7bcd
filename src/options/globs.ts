/** Globs as the engine takes them. */
import type { FilesOptions } from "./types.ts";

/**
 * On Windows, a glob with no `/` may separate folders with `\`, and `C:\a` becomes the absolute `//C/a`.
 * In `\[id\].ts` the backslashes are still escapes.
 */
export function withSlashes(glob: string): string {
  if (process.platform !== "win32") return glob;
  const slashed = /\/|\\]/.test(glob) ? glob : glob.replaceAll("\\", "/");
  return slashed.replace(/^([a-z]):\//i, "//$1/");
}

/** As in ripgrep, those that ignore case come last, and so win. */
export const globsOf = ({ globs = [], iglobs = [] }: FilesOptions) => [
  ...globs.map(withSlashes),
  ...iglobs.map(withSlashes).map(inAnyCase),
];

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
