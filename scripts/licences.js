/** The notices that the licences of bundled libraries ask for. They are made at build time, from the libraries. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * @typedef {{ name: string, version: string, license: string, authors?: string[], folder: string }} Library
 * @typedef {Omit<Library, "folder"> & { source: string | null, manifest_path: string }} Crate
 */

export const ADDON_NOTICES = "LICENSE.addon.txt";

const NAPI_RS = ["2020 LongYinan", "2018 GitHub"];

/**
 * The copyright lines, as their projects give them, of MIT libraries that are published with no licence file.
 * @type {Record<string, string[]>}
 */
const MIT_COPYRIGHTS = {
  imurmurhash: ["2013 Gary Court, Jens Taylor"],
  napi: NAPI_RS,
  "napi-derive": NAPI_RS,
  "napi-derive-backend": NAPI_RS,
  "napi-sys": NAPI_RS,
  "tree-sitter-cpp": ["2014 Max Brunsfeld"],
  "tree-sitter-java": ["2017 Ayman Nadeem"],
  "tree-sitter-ruby": ["2016 Rob Rix"],
  "tree-sitter-typescript": ["2017 Max Brunsfeld"],
};

/** @param {Library} library */
function licenceTexts({ name, license, folder }) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  if (texts.length > 0) return texts;
  const holders = license === "MIT" && MIT_COPYRIGHTS[name];
  if (!holders) throw new Error(`${name} has no licence file: give it a notice in scripts/licences.js`);
  const mit = readFileSync(new URL("../LICENSE", import.meta.url), "utf8").trim();
  return [mit.replace(/^Copyright .*/m, holders.map((holder) => `Copyright (c) ${holder}`).join("\n"))];
}

/**
 * Lists the libraries, and then each distinct licence text once.
 * @param {Library[]} libraries
 */
function notices(libraries) {
  const list = [];
  /** @type {Map<string, string[]>} */
  const usersByText = new Map();
  for (const library of libraries) {
    const { name, version, license, authors } = library;
    list.push(`${name} ${version}: ${license}${authors?.length ? `, by ${authors.join(", ")}` : ""}`);
    for (const text of licenceTexts(library)) {
      usersByText.set(text, [...(usersByText.get(text) ?? []), name]);
    }
  }
  const texts = [...usersByText].map(([text, users]) => `==== ${users.join(", ")}\n\n${text}`);
  return `${["These libraries are built in.", list.sort().join("\n"), ...texts].join("\n\n")}\n`;
}

/**
 * For the crates that are built into the addon.
 * @param {string} project
 * @param {string} target
 */
export function addonNotices(project, target, crate = "repo-search-napi") {
  /** @param {string[]} args */
  const cargo = (...args) =>
    execFileSync("cargo", [...args, "--locked"], { cwd: project, encoding: "utf8", maxBuffer: 1 << 28 });
  // The metadata alone would add optional crates that are never built.
  const tree = cargo("tree", `--package=${crate}`, "--edges=normal", "--prefix=none", "--target", target);
  const built = new Set(tree.match(/^\S+ \S+/gm));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", target));
  const crates = packages.filter(
    ({ name, version, source }) => source !== null && built.has(`${name} v${version}`),
  );
  return notices(crates.map((each) => ({ ...each, folder: dirname(each.manifest_path) })));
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
