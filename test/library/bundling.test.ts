import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync, type Format } from "esbuild";
import { describe, expect, it } from "vitest";
import { makeDependent, makeTree, onWine, projectRoot, runNode, scratchFolder } from "../support/index.ts";

const cwd = makeTree({ "a.txt": "needle\n" });
const USE = `search({ pattern: "needle" }).then(
  ({ matches }) => console.log(matches[0].file),
  (error) => console.log(error.code, error.message),
);`;
const SOURCES = {
  "imports.mjs": `import { search } from "repo-search";\n${USE}`,
  "requires.cjs": `const { search } = require("repo-search");\n${USE}`,
};
const CASES = Object.keys(SOURCES).flatMap((source) => [
  [source, "esm"],
  [source, "cjs"],
]) as [string, Format][];

describe.skipIf(onWine).each(CASES)("%s, bundled by esbuild as %s", (source, format) => {
  /** Gives the bundle's path. */
  function bundleInto(folder?: string): string {
    const project = makeDependent(SOURCES);
    const outfile = join(folder ?? join(project, "out"), format === "esm" ? "main.mjs" : "main.cjs");
    const entryPoints = [join(project, source)];
    const { warnings } = buildSync({
      entryPoints,
      outfile,
      format,
      bundle: true,
      minify: true,
      platform: "node",
    });
    expect(warnings).toEqual([]);
    return outfile;
  }
  const outputOf = (bundle: string) => runNode([bundle], { cwd, env: { NODE_PATH: "" } });

  it("finds the binary of the project that it runs in", () => {
    expect(outputOf(bundleInto())).toMatchObject({ stdout: "a.txt\n", stderr: "" });
  });

  it("says elsewhere what a bundle needs, and works once the binary is beside it", () => {
    const folder = scratchFolder();
    const bundle = bundleInto(folder);
    const { stdout } = outputOf(bundle);
    expect(stdout).toMatch(/^addon .* was bundled into .*--external:repo-search/);
    expect(stdout).not.toMatch(/reinstall/i);

    const dist = join(projectRoot, "dist");
    for (const name of readdirSync(dist).filter((name) => name.endsWith(".node") && stdout.includes(name))) {
      cpSync(join(dist, name), join(folder, name));
    }
    expect(outputOf(bundle)).toMatchObject({ stdout: "a.txt\n", stderr: "" });
  });
});
