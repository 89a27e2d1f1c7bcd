/** Random changes to a repository. Each is a plain value, so that a failing sequence prints and shrinks. */
import * as fs from "node:fs";
import { dirname, join, sep } from "node:path";
import fc from "fast-check";
import { BINARY, utf16 } from "../engine/helpers.ts";
import { joined } from "../engine/property.ts";
import { git, onWindows, writeTree } from "../support/index.ts";

/** All of one length, so that swapping one for another keeps a file's size. */
export const WORDS = ["alpha_one", "ALPHA_two", "gamma_ray", "delta_fox", "kappa_sum"];

// Any name may become a file, a folder or a symlink.
export const path = joined(fc.constantFrom("a", "a", "b", "c.log", ".h", "node_modules"), 1, 3, "/");
const folder = fc.constantFrom("..", ".", "a", "b", "a/a", "a/b");
const word = fc.constantFrom(...WORDS);
const rules = joined(
  fc.constantFrom("a", "b/", "/a/b", "*.log", "!c.log", "a/*", "!a/a", "B", ".*"),
  0,
  3,
  "\n",
);
const form = fc.constantFrom("short", "short", "short", "long", "binary", "utf16", "latin1", "lfs", "empty");

function contents(text: string, kind: string): string | Buffer {
  const filler = "some filler to span blocks\n".repeat(kind === "long" ? 700 : 1);
  if (kind === "binary") return Buffer.concat([BINARY, Buffer.from(text)]);
  if (kind === "utf16") return utf16(`${text}\n`);
  if (kind === "latin1") return Buffer.from(`caf\xe9 ${text}\n`, "latin1");
  if (kind === "lfs")
    return `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`;
  return kind === "empty" ? "" : `${filler}${text}\n${filler}café ${text}\n`;
}

export interface Site {
  /** The work tree. */
  top: string;
  /** The subfolder in which files change. */
  tree: string;
  /** A folder beside the work tree. */
  outside: string;
}

/** Clears the way to `path` of files and symlinks, and gives it in full. */
function reach({ tree }: Site, relative: string): string {
  let at = tree;
  for (const name of dirname(relative).split("/")) {
    at = join(at, name);
    if (fs.lstatSync(at, { throwIfNoEntry: false })?.isDirectory()) continue;
    fs.rmSync(at, { force: true });
    fs.mkdirSync(at);
  }
  return join(tree, relative);
}

function vacate(target: string): string {
  fs.rmSync(target, { recursive: true, force: true });
  return target;
}

/** As `reach`, for writing: an existing regular file stays, and anything else goes. */
function reachFile(site: Site, relative: string): string {
  const target = reach(site, relative);
  return fs.lstatSync(target, { throwIfNoEntry: false })?.isFile() ? target : vacate(target);
}

function move(from: string, to: string): void {
  const related = (from + sep).startsWith(to + sep) || (to + sep).startsWith(from + sep);
  if (!related && fs.lstatSync(from, { throwIfNoEntry: false })) fs.renameSync(from, vacate(to));
}

/** Git refuses some random commands, such as adding a missing file, and that is as good a step as any. */
function tryGit(cwd: string, ...args: string[]): void {
  try {
    git(cwd, ...args);
  } catch (error) {
    if (!(error as { status?: number }).status) throw error;
  }
}

const kind = <Args extends unknown[]>(
  weight: number,
  args: { [At in keyof Args]: fc.Arbitrary<Args[At]> },
  apply: (site: Site, ...args: Args) => void,
) => ({ weight, args: fc.tuple<Args>(...args), apply: apply as (site: Site, ...args: unknown[]) => void });

const KINDS = {
  write: kind(16, [path, word, form], (site, at, text, as) =>
    fs.writeFileSync(reachFile(site, at), contents(text, as)),
  ),
  append: kind(4, [path, word], (site, at, text) => fs.appendFileSync(reachFile(site, at), `${text}\n`)),
  overwriteKeepingSizeAndTime: kind(5, [path, word], (site, at, text) => {
    fs.writeFileSync(reachFile(site, at), contents(text, "short"));
    fs.utimesSync(join(site.tree, at), 1e9, 1e9);
  }),
  replace: kind(3, [path, word], (site, at, text) => {
    writeTree(site.outside, { draft: contents(text, "short") });
    fs.renameSync(join(site.outside, "draft"), reachFile(site, at));
  }),
  remove: kind(3, [path], (site, at) => vacate(reach(site, at))),
  makeFolder: kind(1, [path], (site, at) => reach(site, `${at}/x`)),
  rename: kind(6, [path, path], (site, from, to) => move(reach(site, from), reach(site, to))),
  moveOut: kind(2, [path], (site, at) => move(reach(site, at), join(site.outside, "parked"))),
  moveIn: kind(2, [path], (site, at) => move(join(site.outside, "parked"), reach(site, at))),
  symlink: kind(onWindows ? 0 : 1, [path], (site, at) => {
    fs.symlinkSync(site.outside, vacate(reach(site, at)));
  }),
  linkInside: kind(onWindows ? 0 : 4, [path, fc.constantFrom("", "../"), path], (site, at, up, to) => {
    fs.symlinkSync(up + to, vacate(reach(site, at)));
  }),
  writeRules: kind(
    5,
    [folder, fc.constantFrom(".gitignore", ".gitignore", ".ignore"), rules],
    (site, at, name, text) => {
      fs.writeFileSync(reach(site, `${at}/${name}`), text);
    },
  ),
  removeRules: kind(1, [folder], (site, at) => vacate(reach(site, `${at}/.gitignore`))),
  writeExclude: kind(1, [rules], ({ top }, text) => writeTree(top, { ".git/info/exclude": text })),
  writeExcludesFile: kind(1, [fc.nat(1), rules], ({ outside }, n, text) =>
    writeTree(outside, { [`rules${n}`]: text }),
  ),
  setExcludesFile: kind(1, [fc.nat(1)], ({ top, outside }, n) => {
    git(top, "config", "core.excludesFile", join(outside, `rules${n}`));
  }),
  setIgnoreCase: kind(1, [fc.boolean()], ({ top }, on) => git(top, "config", "core.ignoreCase", String(on))),
  track: kind(2, [path], ({ tree }, at) => tryGit(tree, "add", "--force", at)),
  untrack: kind(1, [path], ({ tree }, at) => tryGit(tree, "rm", "-rqf", "--cached", at)),
  commitAndSwitch: kind(1, [fc.constantFrom("main", "other")], ({ top }, branch) => {
    tryGit(top, "commit", "-qam", "step");
    tryGit(top, "checkout", "-qf", branch);
  }),
  nestClone: kind(1, [fc.constantFrom("a/a", "b")], (site, at) =>
    tryGit(dirname(reach(site, `${at}/x`)), "init", "-q"),
  ),
  unnestClone: kind(1, [fc.constantFrom("a/a", "b")], (site, at) => vacate(reach(site, `${at}/.git`))),
};

export type Change = [name: keyof typeof KINDS, ...args: unknown[]];

export const change: fc.Arbitrary<Change> = fc.oneof(
  ...Object.entries(KINDS).map(([name, { weight, args }]) => ({
    weight,
    arbitrary: args.map((values) => [name, ...values] as Change),
  })),
);

/** On Windows a deleted name stays taken while the index still has it open, so a change may have to wait. */
export function applyChange(site: Site, [name, ...args]: Change): void {
  for (const deadline = Date.now() + 5000; ; ) {
    try {
      KINDS[name].apply(site, ...args);
      return;
    } catch (error) {
      const isTaken = /^(EEXIST|EPERM|EBUSY|ENOTEMPTY)$/.test((error as { code?: string }).code ?? "");
      if (!onWindows || !isTaken || Date.now() > deadline) throw error;
    }
  }
}
