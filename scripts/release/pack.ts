// Checks the binaries of the named platforms, or of all, and packs them and the main package into
// target/tarballs. The JavaScript in dist/ must be built. `--debug` lifts the limit on size.
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ADDON_NOTICES, addonNotices } from "../licences.js";
import { faultsOf, launcherFaults } from "./inspect.ts";
import {
  addonOf,
  binaries,
  binariesOf,
  launcherOf,
  platformsNamed,
  project,
  tarballs,
  WASI,
  WASI_LOADER,
} from "./platforms.ts";

type Manifest = { name: string; version: string; files: string[] } & Record<string, unknown>;

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

const MAX_TARBALL_BYTES = 10_000_000;

const { values, positionals } = parseArgs({
  options: { debug: { type: "boolean" } },
  allowPositionals: true,
});

/**
 * Packs a copy, so that the checkout never holds a binary in npm/ or a dependency on an unpublished name.
 * `sources` gives the source of each path in the package.
 */
function pack(manifest: Manifest, sources: Record<string, string>, filter?: (path: string) => boolean): void {
  const copy = mkdtempSync(join(tmpdir(), "repo-search-pack-"));
  try {
    for (const [path, source] of Object.entries({ ...sources, LICENSE: join(project, "LICENSE") })) {
      cpSync(source, join(copy, path), { recursive: true, filter });
    }
    writeFileSync(join(copy, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    const args = ["pack", "--loglevel=warn", "--pack-destination", tarballs];
    const name = execFileSync("npm", args, { cwd: copy, encoding: "utf8" }).trim();
    const { size } = statSync(join(tarballs, name));
    console.log(`${name}: ${(size / 1e6).toFixed(1)} MB`);
    if (size >= MAX_TARBALL_BYTES && !values.debug) throw new Error(`${name} is too large`);
  } finally {
    rmSync(copy, { recursive: true });
  }
}

const platforms = platformsNamed(positionals);
const faults = platforms.flatMap((platform) => {
  const launcher = launcherOf(platform);
  const found = [
    ...faultsOf(addonOf(platform).built, platform),
    ...(launcher ? launcherFaults(launcher.built, platform) : []),
  ];
  return found.map((fault) => `${platform.platformArchABI}: ${fault}`);
});
if (faults.length > 0) throw new Error(`nothing was packed:\n${faults.join("\n")}`);

rmSync(tarballs, { recursive: true, force: true });
mkdirSync(tarballs, { recursive: true });
const { scripts: _scripts, devDependencies: _devDependencies, ...clone } = readManifest(project);
const { version, repository } = clone;
const optionalDependencies: Record<string, string> = {};

for (const platform of platforms) {
  const folder = join(project, "npm", platform.platformArchABI);
  // Provenance needs the repository in every package.
  const manifest = { ...readManifest(folder), version, repository };
  const launcher = launcherOf(platform);
  // A workflow's artifacts lose their modes.
  if (launcher) chmodSync(launcher.built, 0o755);
  const notices = join(binaries, ADDON_NOTICES);
  writeFileSync(notices, addonNotices(project, platform.triple, addonOf(platform).crate));
  pack(manifest, {
    "README.md": join(folder, "README.md"),
    [ADDON_NOTICES]: notices,
    ...(platform === WASI && { [WASI_LOADER]: join(project, "dist", WASI_LOADER) }),
    ...Object.fromEntries(binariesOf(platform).map(({ packed, built }) => [packed, built])),
  });
  optionalDependencies[manifest.name] = version;
}

// A release is always built, so it starts without the check in entry/.
const main: Manifest = JSON.parse(JSON.stringify(clone).replaceAll("entry/", "dist/"));
const files = main.files.filter((file) => file !== "entry");
pack(
  { ...main, files, optionalDependencies },
  Object.fromEntries([...files, "README.md"].map((file) => [file, join(project, file)])),
  (path) =>
    ![".node", ADDON_NOTICES, WASI_LOADER].some((end) => path.endsWith(end)) &&
    path !== join(project, "dist", "bin"),
);
