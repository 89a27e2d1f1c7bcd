import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeTree, projectRoot } from "./support/index.ts";
import { cyclesIn, moduleGraph } from "./support/module-graph.ts";

const crates = join(projectRoot, "crates");

test.each(readdirSync(crates))("no module of crates/%s lies in a cycle", (crate) => {
  expect(cyclesIn(moduleGraph(join(crates, crate, "src")))).toEqual([]);
});

test("the check sees a cycle through a re-export, a parent and a folder", () => {
  const cycles = (tree: Record<string, string>) => cyclesIn(moduleGraph(makeTree(tree)));
  expect(
    cycles({ "lib.rs": "pub use a::A;", "a.rs": "use crate::{b::B};", "b.rs": "use crate::A;" }),
  ).toEqual(["a → b → a"]);
  expect(cycles({ "a/mod.rs": "fn f() { b::g() }", "a/b.rs": "use super::f;" })).toHaveLength(1);
  expect(
    cycles({ "a/mod.rs": "", "a/x.rs": "use crate::b::B;", "a/y.rs": "", "b.rs": "use crate::a::y;" }),
  ).toEqual(["a → b → a"]);
});
