/** Which files of a Rust crate use which. Re-exports are seen through, and tests are left out. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

type Path = string[];

/** The paths of a `use` tree such as `a::{b, c::{d as e}}`. */
function expand(tree: string): Path[] {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree.replace(/\s+as\s+\w+/g, "").replace(/\s/g, "");
  while (innermost.test(flat)) {
    const each = (_: string, prefix: string, list: string) => list.replace(/[^,]+/g, (item) => prefix + item);
    flat = flat.replace(innermost, each);
  }
  return (flat.match(/[^,]+/g) ?? []).map((path) => path.replace(/::self$/, "").split("::"));
}

function read(file: string) {
  const code = readFileSync(file, "utf8")
    .replace(/\/\/.*/g, "")
    .replace(/^mod tests \{.*/ms, "");
  const statements = [...code.matchAll(/^\s*(pub(?:\(.*?\))? )?use ([^;]+);/gm)];
  const paths = (isPublic: boolean) =>
    statements.filter((found) => !!found[1] === isPublic).flatMap((found) => expand(found[2] as string));
  const inline = code.replace(/\buse [^;]+;/g, "").match(/(?<![\w:])[a-z_]+(::\w+)+/g) ?? [];
  return {
    used: [...paths(false), ...inline.map((path) => path.split("::"))],
    imported: [...paths(true), ...paths(false)],
  };
}

/** For each module, such as `walk::scope`, the modules that define what it uses. */
export function moduleGraph(source: string): Map<string, Set<string>> {
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".rs"),
  );
  const nameOf = (file: string) =>
    file.replace(/(^|[\\/])(mod|lib|main)\.rs$|\.rs$/, "").replaceAll(sep, "::");
  const modules = new Map(files.map((file) => [nameOf(file), read(join(source, file))]));

  function resolve(from: Path, [first, ...rest]: Path): string | undefined {
    if (first === undefined || first === "*") return from.join("::");
    if (first === "crate") return resolve([], rest);
    if (first === "self") return resolve(from, rest);
    if (first === "super") return resolve(from.slice(0, -1), rest);
    if (modules.has([...from, first].join("::"))) return resolve([...from, first], rest);
    const through = modules.get(from.join("::"))?.imported.find((path) => path.at(-1) === first);
    if (!through) return from.join("::");
    return through[0] === first ? undefined : resolve(from, [...through, ...rest]);
  }

  const usesOf = (name: string, used: Path[]) =>
    used
      .flatMap((path) => resolve(name ? name.split("::") : [], path) ?? [])
      .filter((other) => other !== name);
  return new Map([...modules].map(([name, { used }]) => [name, new Set(usesOf(name, used))]));
}

/** Cycles between files, and between folders or files that lie side by side, as `a → b → a`. */
export function cyclesIn(graph: Map<string, Set<string>>): string[] {
  const cycles = new Set<string>();
  for (const depth of [1, 2, Number.POSITIVE_INFINITY]) {
    const group = (name: string) => name.split("::").slice(0, depth).join("::");
    const edges = [...graph].flatMap(([from, all]) => [...all].map((to) => [group(from), group(to)]));
    const done = new Set<string>();
    const visit = (name: string, way: string[]) => {
      if (way.includes(name)) cycles.add([...way.slice(way.indexOf(name)), name].join(" → "));
      if (way.includes(name) || done.has(name)) return;
      for (const [from, to] of edges) if (from === name && to !== name) visit(to as string, [...way, name]);
      done.add(name);
    };
    for (const name of [...graph.keys()].sort()) visit(group(name), []);
  }
  return [...cycles];
}
