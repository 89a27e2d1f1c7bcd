import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { cachedCorpus } from "../cache.ts";
import { Corpus } from "./corpus.ts";

function prepared(name: string, make: (folder: string) => void): Corpus {
  return new Corpus(name, () => cachedCorpus(name, make));
}

function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

/** Unpacks a Debian package beside `folder`, for as long as `use` runs. */
function withPackage(name: string, folder: string, use: (unpacked: string) => void): void {
  const scratch = fs.mkdtempSync(`${folder}-`);
  try {
    run(scratch, "apt-get", "download", name);
    run(scratch, "dpkg-deb", "--extract", ...fs.readdirSync(scratch), ".");
    use(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

function trackAll(folder: string): void {
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--force", ".");
}

export const linux = prepared("linux", (folder) => {
  withPackage("linux-source-6.1", folder, (unpacked) => {
    run(folder, "tar", "--strip-components=1", "-xf", join(unpacked, "usr/src/linux-source-6.1.tar.xz"));
  });
  // Debian's packaging rules ignore the whole tree.
  const rules = join(folder, ".gitignore");
  fs.writeFileSync(rules, fs.readFileSync(rules, "utf8").replace(/# Debian packaging.*/s, ""));
  trackAll(folder);
});

export const gcc = prepared("gcc", (folder) => {
  withPackage("gcc-12-source", folder, (unpacked) => {
    run(
      folder,
      "tar",
      "--strip-components=1",
      "-xf",
      join(unpacked, "usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz"),
    );
  });
  trackAll(folder);
});

export const rustc = prepared("rustc", (folder) => {
  withPackage("rust-src", folder, (unpacked) => {
    fs.renameSync(join(unpacked, "usr/src/rustc-1.63.0"), folder);
  });
  trackAll(folder);
});

export const go = prepared("go", (folder) => {
  withPackage("golang-1.19-src", folder, (unpacked) => {
    fs.renameSync(join(unpacked, "usr/share/go-1.19"), folder);
  });
});

export const tiny = prepared("tiny", (folder) => {
  fs.cpSync(join(go.root, "src/net"), folder, { recursive: true });
});

export const bigFile = prepared("big-file", (folder) => {
  let left = 400e6;
  for (const file of linux.files.filter((name) => name.endsWith(".c"))) {
    const text = fs.readFileSync(join(linux.root, file)).subarray(0, left);
    fs.appendFileSync(join(folder, "big.c"), text);
    left -= text.length;
    if (left === 0) break;
  }
});

/** One of the standard corpora by its name, or else any folder. */
export function corpusNamed(name: string): Corpus {
  const standard = [linux, gcc, rustc, go, tiny, bigFile].find((corpus) => corpus.name === name);
  if (standard) return standard;
  if (!fs.statSync(name, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(
      `--corpus ${name} is neither a folder nor one of linux, gcc, rustc, go, tiny and big-file`,
    );
  }
  const root = fs.realpathSync(name);
  return new Corpus(name, () => root);
}
