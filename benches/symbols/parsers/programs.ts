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
  line: number;
  end?: number;
}

/** C and C++ cannot be parsed without their build, so Universal Ctags stands in. It gives the line of the name. */
export const ctags: Parser = (files) => {
  const args = [
    "--output-format=json",
    "--sort=no",
    "--fields=NFne",
    "--kinds-c=f",
    "--kinds-c++=f",
    "-L",
    "-",
  ];
  const found = new Map(files.map((file): [string, Definition[]] => [file, []]));
  for (const { path, name, line, end } of jsonLines<Tag>("ctags", args, files)) {
    const isLambda = name.startsWith("__anon");
    if (end && !isLambda) found.get(path)?.push([name, line, 0, end]);
  }
  return [...found.values()];
};
