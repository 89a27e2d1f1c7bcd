/** The steps of a build. This runs before any dependency is installed, so it uses Node alone. */
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ADDON_NOTICES, addonNotices } from "./licences.js";

export const root = fileURLToPath(new URL("..", import.meta.url));

const manifest = (folder = root) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/**
 * Runs a program in the project's folder, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {1 | 2} output Where its standard output goes. A build's goes to stderr, clear of a search's rows.
 */
export function run(program, args, output = 2) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", output, 2] });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * The script behind a development dependency's command.
 * @param {string} name
 * @param {string} command
 */
export function toolPath(name, command = name) {
  const folder = join(root, "node_modules", name);
  return join(folder, manifest(folder).bin[command]);
}

/**
 * When anything at or below these paths last changed, or 0 if none exists.
 * @param {string[]} paths
 * @returns {number}
 */
function lastChange(...paths) {
  const times = paths.map((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    const below = stats?.isDirectory() ? readdirSync(join(root, path)).map((name) => join(path, name)) : [];
    return Math.max(stats?.mtimeMs ?? 0, lastChange(...below));
  });
  return Math.max(0, ...times);
}

export function installDependencies() {
  const { devDependencies } = manifest();
  if (Object.keys(devDependencies).every((name) => existsSync(join(root, "node_modules", name)))) return;
  const npm = process.env.npm_execpath;
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (npm?.endsWith("npm-cli.js")) run(process.execPath, [npm, ...args]);
  else run("npm", args);
}

/** @param {string} prefix */
function builtFiles(prefix) {
  const names = existsSync(join(root, "dist")) ? readdirSync(join(root, "dist")) : [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => join("dist", name));
}

const builtAddons = () => builtFiles(`repo-search.${process.platform}-${process.arch}`);

export function buildAddon() {
  if (spawnSync("cargo", ["--version"]).error) {
    console.error(
      "Building repo-search needs Rust, and cargo is not on PATH. Install it from https://rustup.rs.",
    );
    process.exit(1);
  }
  const flags = ["--release", "--platform", "--binary-only", "--manifest-path", "crates/napi/Cargo.toml"];
  run(process.execPath, [toolPath("@napi-rs/cli", "napi"), "build", ...flags, "--output-dir", "dist"]);
  writeFileSync(join(root, "dist", ADDON_NOTICES), addonNotices(root, "host-tuple"));
  // A copy can keep the time of cargo's cached output, which would look stale for ever.
  for (const path of builtAddons()) utimesSync(join(root, path), new Date(), new Date());
  buildLauncher();
}

/** Windows has no launcher. */
function buildLauncher() {
  if (process.platform === "win32") return;
  const build = ["rustc", "--release", "--quiet", "--package", "repo-search-launcher"];
  // Loading shared libraries would be a good part of its run. Not every system has a static C library, though.
  const linkStatically = ["--", "-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
  const isBuilt =
    process.platform === "linux" &&
    spawnSync("cargo", [...build, ...linkStatically], { cwd: root }).status === 0;
  if (!isBuilt) run("cargo", build);
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: root });
  const folder = join(root, "dist", "bin");
  // A launcher that is running cannot be overwritten.
  rmSync(folder, { recursive: true, force: true });
  cpSync(
    join(JSON.parse(`${metadata}`).target_directory, "release", "repo-search"),
    join(folder, "repo-search"),
  );
}

export function buildJavaScript() {
  // Chunks that an earlier build left would be packed too.
  for (const path of ["cli-", "ctl-"].flatMap(builtFiles)) rmSync(join(root, path));
  run(process.execPath, [toolPath("tsdown"), "--log-level", "error"]);
}

/** Builds whatever is missing or older than its sources. */
export function buildIfStale() {
  const steps = [];
  if (lastChange(...builtAddons()) < lastChange("crates", "Cargo.toml", "Cargo.lock")) steps.push(buildAddon);
  const { main, bin } = manifest();
  const bundles = [main, ...Object.values(bin)].map((entry) => join("dist", basename(entry)));
  const oldestBundle = Math.min(...bundles.map((path) => lastChange(path)));
  if (oldestBundle < lastChange("src", "package.json", "tsdown.config.js")) steps.push(buildJavaScript);
  if (steps.length > 0) installDependencies();
  for (const step of steps) step();
}
