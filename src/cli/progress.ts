import { print, STDERR } from "../output/stdio.ts";
import { plural } from "../quantities.ts";

const FIRST_AFTER_MS = 1000;
const EVERY_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** Shows a progress line on stderr once `work` has taken a second, and erases it at the end. */
export async function withProgress<Answer>(work: Promise<Answer>, scanned: () => number): Promise<Answer> {
  const started = Date.now();
  let shown = false;
  const show = () => {
    const seconds = ((Date.now() - started) / 1000).toFixed(1);
    print(STDERR, `${ERASE_LINE}searching: ${plural(scanned(), "entry", "entries")}, ${seconds} s`);
    shown = true;
    timer = setTimeout(show, EVERY_MS);
  };
  let timer = setTimeout(show, FIRST_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (shown) print(STDERR, ERASE_LINE);
  }
}
