import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE } from "../../cache.ts";
import type { Definition, Parser } from "../definition.ts";

function jsonLines<T>(command: string, args: string[], files: string[]): T[] {
  const input = files.join("\n");
  const output = execFileSync(command, args, { input, encoding: "utf8", maxBuffer: 2 ** 29 });
  return output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

function beside(command: string, args: string[], program: string): Parser {
  return (files) => jsonLines(command, [...args, fileURLToPath(new URL(program, import.meta.url))], files);
}

export const python = beside("python3", ["-W", "ignore"], "definitions.py");
export const go = beside("go", ["run"], "definitions.go");
export const java = beside("java", [], "Definitions.java");
export const rust = beside(
  "cargo",
  ["run", "--quiet", "--target-dir", join(CACHE, "symbols-target"), "--manifest-path"],
  "rust/Cargo.toml",
);

interface Tag {
  path: string;
  name: string;
  kind: string;
  line: number;
  end?: number;
  scopeKind?: string;
  typeref?: string;
  pattern?: string;
}

const NOT_DEFINITIONS = ["alias", "describe", "context", "heredoc", "package"];

/** Ctags also tags what is local or has no name, and takes macro calls, arrays and lambdas for functions. */
function isDefinition({ path, name, kind, scopeKind, typeref, pattern = "" }: Tag): boolean {
  const line = pattern.slice("/^".length);
  const isMacro =
    /^(__|[A-Z\d_]+$)/.test(name) && ["prototype", "member"].includes(kind) && line.includes(`${name}(`);
  const isCall = kind === "prototype" && !typeref && !scopeKind;
  const isInFunction =
    ["method", "function"].includes(scopeKind ?? "") ||
    (path.endsWith(".php") && kind === "variable" && /^\s+\$/.test(line));
  const isLocal = isInFunction && ["constant", "variable"].includes(kind);
  const isUnnamed =
    /^(__anon|[aA]nonymous[A-Z]|<lambda)/.test(name) || (name === "Companion" && !line.includes(name));
  const isNoFunction =
    (kind === "function" && line.includes(`${name}(`) && /\w=$/.test(name) && !name.startsWith("operator")) ||
    (path.endsWith(".kt") && kind === "method" && !/\bfun\b/.test(line));
  const isRubyAlias = kind === "alias" && /^\s*alias/.test(line);
  return (
    !isMacro &&
    !isCall &&
    !isLocal &&
    !isUnnamed &&
    !isNoFunction &&
    (isRubyAlias || !NOT_DEFINITIONS.includes(kind))
  );
}

/** Universal Ctags stands in where a language's own parser needs a build, or is not at hand. It gives the line of the name. */
export const ctags: Parser = (files) => {
  const args = [
    "--output-format=json",
    "--sort=no",
    "--fields=NFPKnest",
    "--kinds-c=+px",
    "--kinds-c++=+px",
    "-L",
    "-",
  ];
  const found = new Map(files.map((file): [string, Definition[]] => [file, []]));
  for (const { path, name, kind, line, end } of jsonLines<Tag>("ctags", args, files).filter(isDefinition)) {
    found.get(path)?.push(kind === "function" && end ? [name, line, 0, end] : [name, line, 0, line, true]);
  }
  return [...found.values()];
};
