import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "repo-search");

/** The folder `corpora/<name>`, filled by `make` if it is missing. An interrupted `make` is started over. */
export function cachedCorpus(name: string, make: (folder: string) => void): string {
  const folder = join(CACHE, "corpora", name);
  if (!existsSync(folder)) {
    console.error(`preparing ${folder}`);
    const partial = `${folder}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    make(partial);
    renameSync(partial, folder);
  }
  return folder;
}
