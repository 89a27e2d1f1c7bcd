/** The ways in which people save a text. */
export const SAVED_AS: Record<string, (text: string) => string | Uint8Array> = {
  LF: (text) => `${text}\n`,
  "CRLF without a last line break": (text) => text.replaceAll("\n", "\r\n"),
  "UTF-8 with a BOM": (text) => `\ufeff${text}`,
  "UTF-16": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
};
