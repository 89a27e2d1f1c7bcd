import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FILLER = "static int filler(void) { return 0; }\n".repeat(400);

/**
 * Adds a 16 KB file to a tree for as long as `use` runs, so that none of its own files is touched.
 * Each `edit` rewrites it with a new identifier, and returns that.
 */
export async function withEdits<T>(root: string, use: (edit: () => string) => Promise<T>): Promise<T> {
  const path = join(root, `edited_by_benchmark_${process.pid}.c`);
  const remove = () => rmSync(path, { force: true });
  writeFileSync(path, FILLER, { flag: "wx" });
  process.on("exit", remove);
  try {
    return await use(() => {
      const word = `edit_${randomUUID().slice(-12)}`;
      writeFileSync(path, `${FILLER}int ${word};\n`);
      return word;
    });
  } finally {
    remove();
    process.off("exit", remove);
  }
}
