import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RepoSearchError, systemCode } from "../errors.ts";
import type { Addon } from "./contract.ts";

let loaded: Addon | undefined;

/** The native binary, loaded on first use so that importing the library has no side effect. */
export function addon(): Addon {
  loaded ??= load();
  return loaded;
}

/** Trying the glibc build and then the musl one costs less than asking which C library this is. */
function platformNames(): string[] {
  const base = `${process.platform}-${process.arch}`;
  if (process.platform === "linux") return [`${base}-gnu`, `${base}-musl`];
  return [process.platform === "win32" ? `${base}-msvc` : base];
}

function load(): Addon {
  const names = platformNames();
  let failure: unknown;
  for (const name of names) {
    const beside = join(__dirname, `repo-search.${name}.node`);
    try {
      if (!existsSync(beside)) return require(`repo-search-${name}`);
      // `require` would first resolve the path and look for package scopes, which shows in start-up time.
      const module = { exports: {} };
      process.dlopen(module, beside);
      return module.exports as Addon;
    } catch (error) {
      if (systemCode(error) !== "MODULE_NOT_FOUND") failure ??= error;
    }
  }
  const cause = failure
    ? `cannot be loaded (${messageOf(failure).split("\n")[0]})`
    : `is missing (${names.map((name) => `repo-search-${name}`).join(" or ")} is not installed)`;
  throw new RepoSearchError(
    "addon",
    `the native binary for ${process.platform}-${process.arch} ${cause}. Reinstall repo-search on this machine ` +
      "with its optional dependencies, or run `npm run build` in a clone, which needs Rust.",
    { cause: failure },
  );
}
