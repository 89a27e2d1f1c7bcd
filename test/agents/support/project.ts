import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectRoot, runNode } from "../../support/index.ts";

const PROGRAMS = ["repo-search", "repo-search-ctl", "repo-search-hook"];

/** Links the three programs into `folder`, as npm does. */
export function linkPrograms(folder: string, dist = join(projectRoot, "dist")): string {
  mkdirSync(folder, { recursive: true });
  for (const name of PROGRAMS) symlinkSync(join(dist, `${name}.cjs`), join(folder, name));
  return folder;
}

/** Lays the built package out as a dependency of `folder`, and returns a way to run its ctl. */
export function installIn(folder: string) {
  const installed = join(folder, "node_modules/repo-search");
  for (const part of ["package.json", "dist", "entry"])
    cpSync(join(projectRoot, part), join(installed, part), { recursive: true });
  linkPrograms(join(folder, "node_modules/.bin"), "../repo-search/dist");
  return (cwd: string, ...args: string[]) =>
    runNode([join(installed, "dist/repo-search-ctl.cjs"), ...args], { cwd });
}

/** Every file and folder but git's, with its bytes. */
export function snapshot(root: string): Record<string, string> {
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (name) => !/^\.git($|[\\/])/.test(name),
  );
  return Object.fromEntries(
    names.map((name) => [
      name,
      lstatSync(join(root, name)).isFile() ? readFileSync(join(root, name), "latin1") : "",
    ]),
  );
}

export const readText = (root: string, name: string) => readFileSync(join(root, name), "utf8");
export const readJson = (root: string, name: string) => JSON.parse(readText(root, name));
