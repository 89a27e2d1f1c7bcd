/** Text from files and names stays text: it can neither start a new row nor drive a terminal. */

/** DEL, C1 controls, Unicode's line separators, and the marks that reorder a line. */
const BEYOND_C0 = "\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069";

function escaper(characters: string, spell: (character: string) => string) {
  const any = new RegExp(`[${characters}]`);
  const all = new RegExp(any, "g");
  // Testing first is several times quicker on the usual, clean string.
  return (text: string) => (any.test(text) ? text.replace(all, spell) : text);
}

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0");
const asUnicode = (character: string) => `\\u${hex(character, 4)}`;

const SHORT: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const asShortest = (character: string) =>
  SHORT[character] ?? (character > "\xff" ? asUnicode(character) : `\\x${hex(character, 2)}`);

export const escapeName = escaper(`\\0-\\x1f${BEYOND_C0}`, asShortest);

/** Keeps tabs. */
export const escapeLine = escaper(`\\0-\\x08\\n-\\x1f${BEYOND_C0}`, asShortest);

/** Keeps tabs and line feeds. */
export const escapeLines = escaper(`\\0-\\x08\\v-\\x1f${BEYOND_C0}`, asShortest);

const escapeJson = escaper(BEYOND_C0, asUnicode);

/** One line of JSON. `JSON.stringify` escapes only C0 controls. */
export const toJsonLine = (value: unknown) => `${escapeJson(JSON.stringify(value))}\n`;
