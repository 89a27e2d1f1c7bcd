import { isTerminal, print, STDERR } from "../output/stdio.ts";
import { plural } from "../quantities.ts";

const FIRST_AFTER_MS = 1000;
const ERASE_LINE = "\r\x1b[K";

/** A line on stderr that appears once a search has taken a second. */
export interface Progress {
  update(scanned: number): void;
  erase(): void;
}

/** Undefined where there is no terminal to show it. */
export function startProgress(): Progress | undefined {
  if (process.env.TERM === "dumb" || !isTerminal(STDERR)) return undefined;
  const started = Date.now();
  let shown = false;
  return {
    update(scanned) {
      const elapsed = Date.now() - started;
      if (elapsed < FIRST_AFTER_MS) return;
      const seconds = (elapsed / 1000).toFixed(1);
      print(STDERR, `${ERASE_LINE}searching: ${plural(scanned, "entry", "entries")}, ${seconds} s`);
      shown = true;
    },
    erase() {
      if (shown) print(STDERR, ERASE_LINE);
    },
  };
}
