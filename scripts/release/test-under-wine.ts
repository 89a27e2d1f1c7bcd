// Runs the test suite on the Windows binary in target/binaries. Arguments go to vitest, and leave out
// Rust's tests. The JavaScript in dist/ must be built.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addonOf, platformNamed, project } from "./platforms.ts";
import { windowsNode, wine, wineEnv } from "./runtimes.ts";
import { toolchainFor, WINDOWS_LINKER } from "./toolchain.ts";

const filters = process.argv.slice(2);
const addon = addonOf(platformNamed("win32-x64-msvc"));
const node = windowsNode();
const { target, env } = toolchainFor(addon);

/** The tests' tools have binaries of their own, so they are installed again in a copy of the project. */
const copy = join(project, "target", "wine");
const run = (program: string, args: string[], cwd = copy) =>
  execFileSync(program, args, {
    cwd,
    env: { ...env, ...wineEnv, CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER: wine },
    stdio: "inherit",
  });

rmSync(copy, { recursive: true, force: true });
mkdirSync(copy, { recursive: true });
for (const name of readdirSync(project)) {
  if (/^(\.git|node_modules|target)$/.test(name)) continue;
  cpSync(join(project, name), join(copy, name), { recursive: true });
}
cpSync(addon.built, join(copy, "dist", addon.packed));
run("npm", ["ci", "--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit", "--loglevel=error"]);
const bridge = ["scripts/release/windows/git.rs", "--edition=2024", "--out-dir=bin"];
run("rustc", [...bridge, "--target", target, `-Clinker=${WINDOWS_LINKER}`]);
// node.exe comes without npm, so the tests get the one that runs this script.
writeFileSync(join(copy, "bin", "npm.cmd"), `@node "Z:${process.env.npm_execpath}" %*\r\n`);

if (filters.length === 0) run("cargo", ["test", "--locked", "--lib", "--target", target], project);

// Node under Wine cannot write to a Unix pipe.
const log = join(copy, "vitest.log");
const descriptor = openSync(log, "w");
const { status } = spawnSync(wine, [node, "node_modules/vitest/vitest.mjs", "run", ...filters], {
  cwd: copy,
  env: { ...process.env, ...wineEnv, WINEPATH: [join(copy, "bin"), join(node, "..")].join(";") },
  stdio: ["ignore", descriptor, descriptor],
});
process.stdout.write(readFileSync(log));
process.exitCode = status ?? 1;
