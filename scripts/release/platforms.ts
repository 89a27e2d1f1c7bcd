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

/** The fallback. It is packed as a platform is, but every system installs it. */
export const WASI: Platform = {
  triple: "wasm32-wasip1",
  platformArchABI: "wasm32-wasi",
  platform: "wasi",
  arch: "wasm32",
  abi: null,
};

/** The JavaScript that runs it, which is built into dist/. */
export const WASI_LOADER = "repo-search.wasm32-wasi.cjs";

const all = [...manifest.napi.targets.map(parseTriple), WASI];

export function platformNamed(name: string): Platform {
  const platform = all.find((known) => known.platformArchABI === name);
  if (platform) return platform;
  throw new Error(`unknown platform ${name}: use ${all.map((known) => known.platformArchABI).join(", ")}`);
}

/** No name means every platform. */
export function platformsNamed(names: string[]): Platform[] {
  return names.length === 0 ? all : names.map(platformNamed);
}

/** A file of a platform's package that cargo builds. */
export interface Binary {
  crate: string;
  triple: string;
  /** Its name in cargo's folder. */
  output: string;
  /** Its path in the package. */
  packed: string;
  /** Where build.ts leaves it. */
  built: string;
  /** Whether it carries its own C library. */
  isStatic?: boolean;
}

const LIBRARY_NAMES: Partial<Record<string, string>> = {
  darwin: "librepo_search_napi.dylib",
  win32: "repo_search_napi.dll",
};

function placed(platform: Platform, binary: Omit<Binary, "built">): Binary {
  return { ...binary, built: join(binaries, platform.platformArchABI, binary.packed) };
}

export function addonOf(platform: Platform): Binary {
  if (platform === WASI) {
    const [output, packed] = ["repo_search_wasi.wasm", "repo-search.wasm32-wasi.wasm"];
    return placed(platform, { crate: "repo-search-wasi", triple: platform.triple, output, packed });
  }
  return placed(platform, {
    crate: "repo-search-napi",
    triple: platform.triple,
    output: LIBRARY_NAMES[platform.platform] ?? "librepo_search_napi.so",
    packed: `${manifest.napi.binaryName}.${platform.platformArchABI}.node`,
    // Visual C++'s runtime is not part of Windows. A cross build uses MinGW's start-up code instead.
    isStatic: platform.platform === "win32" && process.platform === "win32",
  });
}

/** Windows and WASI have none. On Linux it is static, which starts faster and suits either C library. */
export function launcherOf(platform: Platform): Binary | undefined {
  if (platform.platform === "win32" || platform === WASI) return undefined;
  return placed(platform, {
    crate: "repo-search-launcher",
    triple: platform.triple.replace(/-gnu$/, "-musl"),
    output: "repo-search",
    packed: "bin/repo-search",
    isStatic: platform.platform === "linux",
  });
}

export const binariesOf = (platform: Platform): Binary[] =>
  [addonOf(platform), launcherOf(platform)].filter((binary) => binary !== undefined);
