import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./product.ts";
import { makeTree, type Tree } from "./scratch.ts";

/** Someone's project, with this build linked into its node_modules. */
export function makeDependent(tree: Tree): string {
  const project = makeTree(tree);
  mkdirSync(join(project, "node_modules"));
  symlinkSync(projectRoot, join(project, "node_modules", "repo-search"), "junction");
  return project;
}
