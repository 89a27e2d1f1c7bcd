import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { git, makeRepo, type Tree, writeTree } from "../../support/scratch.ts";
import { User } from "./user.ts";

export function committed(tree: Tree): string {
  const root = makeRepo({ ".gitignore": "node_modules\n.claude/worktrees\n", ...tree });
  git(root, "add", "-A");
  git(root, "commit", "-qm", "files");
  return root;
}

/** A project that depends on repo-search, after `init --apply` with `flags`. */
export async function setUp(tree: Tree, ...flags: string[]) {
  const user = new User();
  const root = committed(tree);
  const modules = join(inject("installs").local, "node_modules");
  cpSync(modules, join(root, "node_modules"), { recursive: true, verbatimSymlinks: true });
  await user.run(root, "node_modules/.bin/repo-search-ctl", "init", "--apply", ...flags);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "set-up");
  return { user, root };
}

/** A user who has installed repo-search globally. */
export function globalUser(): User {
  const user = new User();
  user.env.PATH = `${join(inject("installs").global, "bin")}:${user.env.PATH}`;
  return user;
}

export const readJson = (root: string, name: string) => JSON.parse(readFileSync(join(root, name), "utf8"));

export const writeJson = (root: string, name: string, value: object) =>
  writeTree(root, { [name]: JSON.stringify(value) });

/** Files that each hold their own name, after `hit`. */
export const marked = (...paths: string[]): Tree =>
  Object.fromEntries(paths.map((path) => [path, `hit ${path}\n`]));

/** The marked files whose contents an answer shows. */
export const shownIn = (answer = "") => [...answer.matchAll(/\bhit (\S+)/g)].map(([, path]) => path);
