type Paint = (text: string) => string;

export type Palette = Record<"path" | "number" | "match" | "faint" | "warning", Paint>;

/** How text output looks. */
export interface Style {
  palette: Palette;
  /** Rows go under their file's name instead of each repeating it. */
  grouped: boolean;
  omitsPaths?: boolean;
  omitsLineNumbers?: boolean;
  /** What follows a path in place of `:` or a line feed, for `-0`. */
  pathEnd?: "\0";
}

const asIs: Paint = (text) => text;
const ansi =
  (code: string): Paint =>
  (text) =>
    `\x1b[${code}m${text}\x1b[0m`;

export const PLAIN: Palette = { path: asIs, number: asIs, match: asIs, faint: asIs, warning: asIs };

/** Paths, numbers and matches look as they do in ripgrep. */
export const COLOURED: Palette = {
  path: ansi("35"),
  number: ansi("32"),
  match: ansi("1;31"),
  faint: ansi("2"),
  warning: ansi("1;33"),
};
