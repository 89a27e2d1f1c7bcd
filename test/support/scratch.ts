import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Contents by path. A path that ends in `/` is an empty folder. */
export type Tree = Record<string, string | Uint8Array>;

const made: string[] = [];

/** The real path of a new, empty folder, which is removed after the test file has run. */
export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "rs-")));
  made.push(folder);
  return folder;
}

export function removeScratch(): void {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

export function writeTree(root: string, tree: Tree): void {
  for (const [path, contents] of Object.entries(tree)) {
    const isFolder = path.endsWith("/");
    mkdirSync(isFolder ? join(root, path) : dirname(join(root, path)), { recursive: true });
    if (!isFolder) writeFileSync(join(root, path), contents);
  }
}

/** A scratch folder that is no repository. */
export function makeTree(tree: Tree = {}): string {
  const root = scratchFolder();
  writeTree(root, tree);
  return root;
}

/** A scratch git repository. Its files are untracked until a test adds them. */
export function makeRepo(tree: Tree = {}): string {
  const root = makeTree(tree);
  git(root, "init", "--quiet", "--template=");
  return root;
}

export const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
