// Checks the binaries of the named platforms, or of all, and packs them and the main package into
// target/tarballs. The JavaScript in dist/ must be built.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { ADDON_NOTICES, addonNotices } from "../licences.js";
import { faultsOf } from "./inspect.ts";
import { binaries, binaryName, platformsNamed, project, tarballs } from "./platforms.ts";

type Manifest = { name: string; version: string; files: string[] } & Record<string, unknown>;

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** Packs a copy, so that the checkout never holds a binary in npm/ or a dependency on an unpublished name. */
function pack(manifest: Manifest, files: string[], filter?: (path: string) => boolean): void {
  const copy = mkdtempSync(join(tmpdir(), "repo-search-pack-"));
  try {
    for (const file of [...files, join(project, "LICENSE")]) {
      cpSync(file, join(copy, basename(file)), { recursive: true, filter });
    }
    writeFileSync(join(copy, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    execFileSync("npm", ["pack", "--loglevel=warn", "--pack-destination", tarballs], {
      cwd: copy,
      stdio: "inherit",
    });
  } finally {
    rmSync(copy, { recursive: true });
  }
}

const platforms = platformsNamed(process.argv.slice(2));
const faults = platforms.flatMap((platform) =>
  faultsOf(join(binaries, binaryName(platform)), platform).map(
    (fault) => `${binaryName(platform)}: ${fault}`,
  ),
);
if (faults.length > 0) throw new Error(`nothing was packed:\n${faults.join("\n")}`);

rmSync(tarballs, { recursive: true, force: true });
mkdirSync(tarballs, { recursive: true });
const { scripts: _scripts, devDependencies: _devDependencies, ...main } = readManifest(project);
const { version, repository } = main;
const optionalDependencies: Record<string, string> = {};

for (const platform of platforms) {
  const folder = join(project, "npm", platform.platformArchABI);
  // Provenance needs the repository in every package.
  const manifest = { ...readManifest(folder), version, repository };
  const notices = join(binaries, ADDON_NOTICES);
  writeFileSync(notices, addonNotices(project, platform.triple));
  pack(manifest, [join(folder, "README.md"), notices, join(binaries, binaryName(platform))]);
  optionalDependencies[manifest.name] = version;
}
pack(
  { ...main, optionalDependencies },
  [...main.files, "README.md"].map((file) => join(project, file)),
  (path) => !path.endsWith(".node") && !path.endsWith(ADDON_NOTICES),
);
