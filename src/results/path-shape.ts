/** Guesses at what a path that names nothing was meant to be. */

/** Brackets do not count: `[id].ts` is an ordinary name. */
export const looksLikeGlob = (path: string) => /\*|\?(?!\\)|\{[^{},]*,/.test(path);

/** The path and the lines of `a.ts:10-40`, `a.ts:10-` or `a.ts:10`. Empty for any other path. */
export const splitRange = (named: string) => /^(.+):(\d+(?:-\d*)?)$/s.exec(named)?.slice(1) ?? [];
