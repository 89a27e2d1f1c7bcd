import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git, library, makeRepo, makeTree } from "../support/index.ts";

const ignoresCase = existsSync(join(makeTree({ a: "" }), "A"));

describe.runIf(ignoresCase)("on a file system that ignores case", () => {
  const root = makeRepo({ "Src/Main.ts": "hit", "Out/a.js": "hit", ".gitignore": "out/\n" });
  git(root, "config", "core.ignoreCase", "true");
  const found = (options: object) =>
    library.searchSync({ pattern: "hit", root, ...options }).matches.map(({ file }) => file);

  it("gives each file once, as its folder spells it", () => {
    expect(found({ paths: ["src", "SRC/main.TS", "Src"] })).toEqual(["Src/Main.ts"]);
  });

  it("finds the boundary and its ignore rules from a root in another case", () => {
    expect(found({ root: root.toUpperCase() })).toEqual(["Src/Main.ts"]);
  });

  it("refuses a denied file under any spelling", () => {
    expect(() => found({ paths: ["SRC/MAIN.TS"], deny: ["src/main.ts"] })).toThrow(/denied/);
  });
});
