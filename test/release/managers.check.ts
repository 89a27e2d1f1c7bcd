/** The manual's ways to install a clone, under each package manager. source.check.ts builds the Rust too. */
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { version } from "../../package.json" with { type: "json" };
import { addonOf, project as checkout, platformNamed } from "../../scripts/release/platforms.ts";
import { git, scratchFolder } from "../support/scratch.ts";
import { MANAGERS, NPMS } from "./support/managers.ts";
import { output, run, userEnv } from "./support/run.ts";
import { makeProject } from "./support/working.ts";

/** A clone whose addon is committed in place of its Rust, so that a build takes seconds. */
function makeClone(): string {
  const clone = scratchFolder();
  git(checkout, "clone", "--quiet", ".", clone);
  for (const path of ["crates", "Cargo.toml", "Cargo.lock"]) rmSync(join(clone, path), { recursive: true });
  const addon = addonOf(platformNamed("linux-x64-gnu"));
  cpSync(addon.built, join(clone, "dist", addon.packed));
  git(clone, "add", "--force", ".");
  git(
    clone,
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "-m",
    "Build",
  );
  return clone;
}

const SEARCH = ["node_modules/.bin/repo-search", "needle", "src"];
const expectSearches = async (project: string) =>
  expect(await output(SEARCH, project)).toContain("src/a.py:2:");

const packed = makeClone();
await output(["npm", "pack"], packed, process.env);

describe.each(MANAGERS)("$name", (manager) => {
  it("installs the tarball of `npm pack`", async () => {
    const project = makeProject();
    await output([...manager.add, join(packed, `repo-search-${version}.tgz`)], project, manager.env(userEnv));
    await expectSearches(project);
  });

  it("builds a clone that it installs, or the command says that it did not", async () => {
    const project = makeProject();
    const env = manager.name.startsWith("npm") ? process.env : userEnv;
    await output([...manager.add, makeClone()], project, manager.env(env));
    const { stdout, stderr } = await run(SEARCH, project);
    expect(stdout + stderr).toMatch(/src\/a\.py:2:|^repo-search is not built\. .*`npm (run build|pack)`/);
  });
});

describe.each(NPMS)("$name", (manager) => {
  it("installs from a git URL", async () => {
    const project = makeProject();
    const url = `git+file://${makeClone()}`;
    await output([...manager.add, "--allow-git=root", url], project, manager.env(process.env));
    await expectSearches(project);
  });

  it("builds with `npm start`, and then links the clone", async () => {
    const [project, clone, env] = [makeProject(), makeClone(), manager.env(process.env)];
    expect(await output(["npm", "start", "--", "MIT", "LICENSE"], clone, env)).toContain("LICENSE:1:");
    await output([...manager.add, clone], project, env);
    await expectSearches(project);
  });
});
