import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { addonOf, project, WASI, WASI_LOADER } from "./platforms.ts";

/** Installs this build into `folder` as on a system that has no native binary, and gives its dist/. */
export function installWasiAlone(folder: string): string {
  const { built, packed } = addonOf(WASI);
  if (!existsSync(built)) throw new Error("run `npx tsx scripts/release/build.ts wasm32-wasi` first");
  const [main, wasi] = [
    join(folder, "node_modules/repo-search"),
    join(folder, "node_modules/repo-search-wasm32-wasi"),
  ];
  const filter = (path: string) => !path.endsWith(".node") && path !== join(project, "dist/bin");
  for (const name of ["package.json", "dist", "entry"])
    cpSync(join(project, name), join(main, name), { recursive: true, filter });
  cpSync(join(project, "npm/wasm32-wasi"), wasi, { recursive: true });
  cpSync(join(project, "dist", WASI_LOADER), join(wasi, WASI_LOADER));
  cpSync(built, join(wasi, packed));
  return join(main, "dist");
}
