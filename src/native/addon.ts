import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, RepoSearchError, systemCode } from "../errors.ts";
import type { Addon } from "./contract.ts";

let loaded: Addon | undefined;
let whyNotNative: string | undefined;

/** The native binary, or else the WASI build. It is loaded on first use, so that importing the library has no side effect. */
export function addon(): Addon {
  loaded ??= load();
  return loaded;
}

/** Why the WASI build is in use, and what to do about it. Undefined if it is not. */
export function fallbackReason(): string | undefined {
  addon();
  return whyNotNative;
}

/** For what the WASI build cannot do. */
export function requireNative(what: string): void {
  const reason = fallbackReason();
  if (reason) throw new RepoSearchError("addon", `${what} cannot run on the WASI build, and ${reason}`);
}

/** Trying the glibc build and then the musl one costs less than asking which C library this is. */
export function platformNames(): string[] {
  const base = `${process.platform}-${process.arch}`;
  if (process.platform === "linux") return [`${base}-gnu`, `${base}-musl`];
  return [process.platform === "win32" ? `${base}-msvc` : base];
}

/** The file that holds this code: one of the package's own, or a bundle in either module format. */
function thisFile(): string {
  if (typeof __filename === "string") return __filename;
  try {
    return process.getBuiltinModule("node:url").fileURLToPath(import.meta.url);
  } catch {
    // Bundlers leave `import.meta` empty in some formats, and do not warn of it inside `try`.
    return process.execPath;
  }
}

/** Bundlers rewrite `require` itself. */
const requireFrom = (file: string) => process.getBuiltinModule("node:module").createRequire(file);

function load(): Addon {
  const file = thisFile();
  const failures: unknown[] = [];
  const found = loadNear(file, failures);
  if (found) return found;
  const bundled = isBundle(file);
  const installed = bundled ? installedCopy(file) : file;
  const foundThere = bundled && installed && loadNear(installed, failures);
  if (foundThere) return foundThere;
  const error = unusable(failures, bundled ? bundlerAdvice(file) : REINSTALL);
  const fallback = installed && loadWasi(installed);
  if (!fallback) throw error;
  whyNotNative = error.message;
  return fallback;
}

/** WASI's paths cannot name a drive, so Windows does without it. */
function loadWasi(file: string): Addon | undefined {
  if (process.platform === "win32") return undefined;
  try {
    return requireFrom(file)("repo-search-wasm32-wasi").addon;
  } catch {
    return undefined;
  }
}

/** Loads the binary that lies beside `file`, or the platform's package as `file` would find it. */
function loadNear(file: string, failures: unknown[]): Addon | undefined {
  for (const name of platformNames()) {
    const beside = join(dirname(file), `repo-search.${name}.node`);
    try {
      if (!existsSync(beside)) return requireFrom(file)(`repo-search-${name}`);
      // `require` would first resolve the path and look for package scopes, which shows in start-up time.
      const module = { exports: {} };
      process.dlopen(module, beside);
      return module.exports as Addon;
    } catch (error) {
      if (systemCode(error) !== "MODULE_NOT_FOUND") failures.push(error);
    }
  }
  return undefined;
}

function isBundle(file: string): boolean {
  try {
    return JSON.parse(readFileSync(join(file, "../../package.json"), "utf8")).name !== "repo-search";
  } catch {
    return true;
  }
}

/** A bundle that runs in the project where it was built can use that project's install. */
function installedCopy(bundle: string): string | undefined {
  try {
    return join(requireFrom(bundle).resolve("repo-search/package.json"), "../dist/index.cjs");
  } catch {
    return undefined;
  }
}

const REINSTALL =
  "Reinstall repo-search on this machine with its optional dependencies, or run `npm run build` in a clone, " +
  "which needs Rust.";

const bundlerAdvice = (bundle: string) =>
  `repo-search was bundled into ${bundle}, and a bundle cannot hold a binary. Copy ` +
  `${eitherOf((name) => `repo-search.${name}.node`)} from its package into the bundle's folder, or mark ` +
  "repo-search as external (esbuild: --external:repo-search) and ship it in node_modules.";

const eitherOf = (spell: (platform: string) => string) => platformNames().map(spell).join(" or ");

function unusable([failure]: unknown[], advice: string): RepoSearchError {
  const cause = failure
    ? `cannot be loaded (${messageOf(failure).split("\n")[0]})`
    : `is missing (${eitherOf((name) => `repo-search-${name}`)} is not installed)`;
  const message = `the native binary for ${process.platform}-${process.arch} ${cause}. ${advice}`;
  return new RepoSearchError("addon", message, { cause: failure });
}
