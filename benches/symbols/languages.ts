import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Definition as Reported } from "../../src/index.ts";
import type { Definition, Parser } from "./definition.ts";
import { ctags, go, java, python, rust } from "./parsers/programs.ts";
import { typescript } from "./parsers/typescript.ts";

export interface Language {
  globs: string[];
  parse: Parser;
  /** The kinds of definition that the parser does not report. */
  untagged?: string[];
  /** Undefined leaves the line out of the count. Absent where the parser does not say where definitions end. */
  isRight?(expected: Definition | undefined, reported: Reported | undefined): boolean | undefined;
  /** A folder or the name of a corpus, for when the caller gives none. */
  code?: () => string;
}

const exactly: NonNullable<Language["isRight"]> = (expected, reported) =>
  expected?.[0] === reported?.name &&
  expected?.[1] === reported?.startLine &&
  expected?.[3] === reported?.endLine;

/** A name as Ctags gives it: `TEST` for `TEST(Store, Opens)`, but the whole of `operator()`. */
const bare = (name: string) => name.replaceAll(" ", "").replace(/(?<!operator)\(.*/, "");

/** Ctags is asked for functions only, by their bare names. A type defined inside one is right too. */
const sameFunction: NonNullable<Language["isRight"]> = (expected, reported) => {
  if (!expected) return undefined;
  const [name, line, , endLine] = expected;
  if (!reported) return false;
  const names = reported.name.split(/(?<!\.)\.(?!\.)/).map(bare);
  if (reported.endLine === endLine) return names.at(-1) === bare(name);
  return names.slice(0, -1).includes(bare(name)) && reported.startLine > line && reported.endLine < endLine;
};

const installedPackages = () => fileURLToPath(new URL("../../node_modules", import.meta.url));
const installedCrates = () => join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
const standardLibrary = () =>
  execFileSync("python3", ["-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"], {
    encoding: "utf8",
  }).trim();

export const LANGUAGES: Record<string, Language> = {
  python: { globs: ["*.py", "!site-packages"], parse: python, isRight: exactly, code: standardLibrary },
  typescript: { globs: ["*.ts", "*.tsx"], parse: typescript, isRight: exactly, code: installedPackages },
  javascript: { globs: ["*.{js,jsx,mjs,cjs}"], parse: typescript, isRight: exactly, code: installedPackages },
  go: { globs: ["*.go"], parse: go, isRight: exactly, code: () => "go" },
  rust: { globs: ["*.rs"], parse: rust, isRight: exactly, code: installedCrates },
  java: { globs: ["*.java"], parse: java, isRight: exactly },
  c: { globs: ["*.c"], parse: ctags, isRight: sameFunction, code: () => "linux" },
  cpp: { globs: ["*.{cc,cpp,h,hpp}"], parse: ctags, isRight: sameFunction },
  csharp: { globs: ["*.cs"], parse: ctags },
  ruby: { globs: ["*.rb"], parse: ctags },
  php: { globs: ["*.php"], parse: ctags },
  kotlin: { globs: ["*.kt"], parse: ctags },
  shell: { globs: ["*.{sh,bash}"], parse: ctags, untagged: ["variable", "constant"] },
};
