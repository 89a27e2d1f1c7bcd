import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseTriple } from "@napi-rs/cli";
import manifest from "../../package.json" with { type: "json" };

export type Platform = ReturnType<typeof parseTriple>;

export const project = fileURLToPath(new URL("../..", import.meta.url));
export const binaries = join(project, "target", "binaries");
export const tarballs = join(project, "target", "tarballs");
/** Where install-tools.sh puts its tools. */
export const tools = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "repo-search", "cross");

/** The oldest systems that the binaries load on. */
export const GLIBC = "2.17";
export const MACOS = "11.0";

const all = manifest.napi.targets.map(parseTriple);

export function platformNamed(name: string): Platform {
  const platform = all.find((known) => known.platformArchABI === name);
  if (platform) return platform;
  throw new Error(`unknown platform ${name}: use ${all.map((known) => known.platformArchABI).join(", ")}`);
}

/** No name means every platform. */
export function platformsNamed(names: string[]): Platform[] {
  return names.length === 0 ? all : names.map(platformNamed);
}

export function binaryName(platform: Platform): string {
  return `${manifest.napi.binaryName}.${platform.platformArchABI}.node`;
}
