/** The notices that the licences of bundled libraries ask for. They are made at build time, from the libraries. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * @typedef {{ name: string, version: string, license: string, authors?: string[], folder: string }} Library
 * @typedef {Omit<Library, "folder"> & { id: string, source: string | null, manifest_path: string }} Crate
 * @typedef {{ id: string, deps: { pkg: string, dep_kinds: { kind: string | null }[] }[] }} CrateLinks
 */

export const ADDON_NOTICES = "LICENSE.addon.txt";

/**
 * Lists the libraries, and then each distinct licence text once.
 * @param {Library[]} libraries
 */
function notices(libraries) {
  const list = [];
  /** @type {Map<string, string[]>} */
  const usersByText = new Map();
  for (const { name, version, license, authors, folder } of libraries) {
    list.push(`${name} ${version}: ${license}${authors?.length ? `, by ${authors.join(", ")}` : ""}`);
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice)/i.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      usersByText.set(text, [...(usersByText.get(text) ?? []), name]);
    }
  }
  const texts = [...usersByText].map(([text, users]) => `==== ${users.join(", ")}\n\n${text}`);
  return `${["These libraries are built in.", list.sort().join("\n"), ...texts].join("\n\n")}\n`;
}

/**
 * For the crates that the addon depends on.
 * @param {string} project
 * @param {string} target
 */
export function addonNotices(project, target) {
  const args = ["metadata", "--format-version=1", "--locked", "--filter-platform", target];
  /** @type {{ packages: Crate[], resolve: { nodes: CrateLinks[] } }} */
  const { packages, resolve } = JSON.parse(
    execFileSync("cargo", args, { cwd: project, encoding: "utf8", maxBuffer: 1 << 28 }),
  );
  const used = new Set(packages.filter(({ name }) => name === "repo-search-napi").map(({ id }) => id));
  for (const id of used) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id)?.deps ?? []) {
      // The other kinds are for tests and build scripts.
      if (dep_kinds.some(({ kind }) => kind === null)) used.add(pkg);
    }
  }
  const crates = packages.filter(({ id, source }) => source !== null && used.has(id));
  return notices(crates.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) })));
}

/**
 * A bundler plugin that writes `LICENSE.<entry>.txt` beside a bundle that holds libraries.
 * @type {import("tsdown").Rolldown.Plugin}
 */
export const bundleNotices = {
  name: "bundle-notices",
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
    const folders = chunks
      .flatMap(({ moduleIds }) => moduleIds)
      .flatMap((id) => id.replaceAll("\\", "/").match(/^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
    if (folders.length === 0) return;
    const libraries = [...new Set(folders)].map((folder) => ({
      ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")),
      folder,
    }));
    const fileName = `LICENSE.${chunks.find(({ isEntry }) => isEntry)?.name}.txt`;
    this.emitFile({ type: "asset", fileName, source: notices(libraries) });
  },
};
