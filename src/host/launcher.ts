import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { platformNames } from "../native/addon.ts";

/**
 * The native `repo-search` command, which lies alone in its folder. Undefined where there is none that can be run, as
 * on Windows: the Node program is the command there.
 */
export function launcherPath(): string | undefined {
  for (const name of [undefined, ...platformNames()]) {
    try {
      const folder = name ? join(require.resolve(`repo-search-${name}/package.json`), "..") : __dirname;
      const path = join(folder, "bin", "repo-search");
      accessSync(path, constants.X_OK);
      return path;
    } catch {
      // A build from source has it in dist/, and an install in the one platform package that fits.
    }
  }
  return undefined;
}
