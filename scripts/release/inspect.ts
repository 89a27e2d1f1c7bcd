import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { GLIBC, MACOS, type Platform, WASI } from "./platforms.ts";

interface Expected {
  format: RegExp;
  /** Libraries that every such system has. */
  libraries: RegExp;
}

const GLIBC_LIBRARIES = /^(lib(c|m|dl|rt|pthread)|ld-linux-(x86-64|aarch64))\.so\.\d$/;
// The first is the binary's own name.
const MACOS_LIBRARIES = /\/librepo_search_napi\.dylib$|^\/usr\/lib\/lib(System|iconv|charset)\./;
const WINDOWS_LIBRARIES =
  /^(kernel32|ntdll|advapi32|userenv|ws2_32|bcryptprimitives|shell32|ole32|combase|api-ms-win-.*)\.dll$/i;

const EXPECTED: Record<string, Expected> = {
  "darwin-arm64": { format: /^Mach-O arm64$/, libraries: MACOS_LIBRARIES },
  "darwin-x64": { format: /^Mach-O 64-bit x86-64$/, libraries: MACOS_LIBRARIES },
  "linux-arm64-gnu": { format: /^elf64-littleaarch64$/, libraries: GLIBC_LIBRARIES },
  "linux-arm64-musl": { format: /^elf64-littleaarch64$/, libraries: /^libc\.so$/ },
  "linux-x64-gnu": { format: /^elf64-x86-64$/, libraries: GLIBC_LIBRARIES },
  "linux-x64-musl": { format: /^elf64-x86-64$/, libraries: /^libc\.so$/ },
  "win32-arm64-msvc": { format: /^COFF-ARM64$/, libraries: WINDOWS_LIBRARIES },
  "win32-x64-msvc": { format: /^COFF-x86-64$/, libraries: WINDOWS_LIBRARIES },
};

/** What in an addon's format, exports and imports would keep it from loading on some user's `platform`. */
export function faultsOf(file: string, platform: Platform): string[] {
  if (platform === WASI) return wasiFaults(file);
  const faults = programFaults(file, platform, EXPECTED[platform.platformArchABI]?.libraries);
  if (faults[0]?.startsWith("its format")) return faults;
  if (!/\b_?napi_register_module_v1$/m.test(exportsOf(file, platform))) {
    faults.push("it does not export napi_register_module_v1");
  }
  return platform.abi === "gnu" ? [...faults, ...glibcFaults(file)] : faults;
}

/** Likewise for the launcher, which on Linux may need no library at all. */
export function launcherFaults(file: string, platform: Platform): string[] {
  const libraries = platform.platform === "darwin" ? MACOS_LIBRARIES : undefined;
  return programFaults(file, platform, libraries).map((fault) => `the launcher: ${fault}`);
}

function programFaults(file: string, platform: Platform, allowed: RegExp | undefined): string[] {
  const header = llvm("readobj", "--needed-libs", file);
  const format = header.match(/^Format: (.*)$/m)?.[1] ?? "unknown";
  if (!EXPECTED[platform.platformArchABI]?.format.test(format)) return [`its format is ${format}`];
  const libraries = [...header.matchAll(/^ +(\S+)$/gm)].map(([, library = ""]) => library);
  const faults = libraries.filter((name) => !allowed?.test(name)).map((name) => `it needs ${name}`);
  return platform.platform === "darwin" ? [...faults, ...macosFaults(file, platform)] : faults;
}

/** A symbol that the linker did not find becomes an import from `env`. */
function wasiFaults(file: string): string[] {
  return WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(file)))
    .filter(({ module }) => module !== "wasi_snapshot_preview1" && module !== "host")
    .map(({ name }) => `it imports ${name}, which no library has`);
}

function exportsOf(file: string, { platform }: Platform): string {
  if (platform === "win32") return llvm("readobj", "--coff-exports", file);
  if (platform === "darwin") return llvm("objdump", "--macho", "--exports-trie", file);
  return llvm("nm", "--dynamic", "--defined-only", file);
}

/** An import with no version is one that the linker did not find in the oldest glibc. */
function glibcFaults(file: string): string[] {
  const imports = llvm("nm", "--dynamic", "--undefined-only", file);
  return [...imports.matchAll(/ U (\w+)(?:@GLIBC_(\S+))?/g)]
    .filter(([, , version]) => !version || isNewer(version, GLIBC))
    .map(([, name]) => `it imports ${name}, which glibc ${GLIBC} lacks`);
}

function macosFaults(file: string, { arch }: Platform): string[] {
  const commands = llvm("objdump", "--macho", "--private-headers", file);
  const oldest = commands.match(/^ *minos (\S+)/m)?.[1];
  const faults = oldest && isNewer(oldest, MACOS) ? [`it needs macOS ${oldest}`] : [];
  if (arch === "arm64" && !commands.includes("LC_CODE_SIGNATURE")) faults.push("it is not signed");
  // Addons are linked to find Node's functions at run time, which lets any missing symbol through.
  const imports = llvm("nm", "-m", "--undefined-only", file);
  for (const [, name] of imports.matchAll(/ (?!_napi_|_node_api_)(\S+) \(dynamically looked up\)/g)) {
    faults.push(`it imports ${name}, which no library has`);
  }
  return faults;
}

function isNewer(version: string, than: string): boolean {
  return version.localeCompare(than, "en", { numeric: true }) > 0;
}

function llvm(tool: string, ...args: string[]): string {
  return execFileSync(`llvm-${tool}`, args, { encoding: "utf8", maxBuffer: 1 << 28 });
}
