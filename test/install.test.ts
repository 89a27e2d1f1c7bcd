import { execSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { library, makeTree, onWine, projectRoot, runNode, scratchFolder } from "./support/index.ts";

const npm = (cwd: string, args: string) => execSync(`npm ${args}`, { cwd, encoding: "utf8", stdio: "pipe" });

it("packs this machine's binary, which then installs with no script and no registry", () => {
  const [project, folder] = [makeTree({ "package.json": "{}", "src/a.txt": "needle\n" }), scratchFolder()];
  const tarball = npm(folder, `pack --silent --ignore-scripts "${projectRoot}"`).trim();
  npm(project, `install --offline --ignore-scripts --no-audit --prefix . "${join(folder, tarball)}"`);
  expect(readdirSync(join(project, "node_modules")).sort()).toEqual([
    ".bin",
    ".package-lock.json",
    "repo-search",
  ]);

  // Wine's cmd.exe leaves each of npm's `.cmd` shims at its failing `goto`, before the program starts.
  if (!onWine) {
    expect(npm(project, "exec --offline --prefix . -- repo-search needle src")).toContain(
      "src/a.txt:1: needle",
    );
  }
  const print = "searchSync({ pattern: 'needle', paths: ['src'] }).matches[0].file";
  for (const args of [
    ["-p", `require('repo-search').${print}`],
    ["--input-type=module", "-e", `import { searchSync } from 'repo-search'; console.log(${print})`],
  ]) {
    expect(runNode(args, { cwd: project }).stdout).toBe("src/a.txt\n");
  }
});

it("says that a clone is not built, to its commands, `require` and `import`", () => {
  const clone = scratchFolder();
  for (const name of ["package.json", "entry"]) {
    cpSync(join(projectRoot, name), join(clone, name), { recursive: true });
  }
  const advice = `repo-search is not built. Run \`npm run build\` in ${clone}`;
  const names = Object.keys(library).join();
  for (const args of [
    ...Object.values(manifest.bin).map((path) => [join(clone, path)]),
    ["-e", "require('repo-search')"],
    ["--input-type=module", "-e", `import { ${names} } from 'repo-search'`],
  ]) {
    expect(runNode(args, { cwd: clone })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(advice),
    });
  }
});
