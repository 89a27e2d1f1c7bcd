import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { GLIBC, MACOS, type Platform, project, tools } from "./platforms.ts";

export interface Toolchain {
  /** As cargo takes it, with the glibc version where there is one. */
  target: string;
  /** Whether zig compiles the C code and links, through cargo-zigbuild. */
  zig: boolean;
  env: NodeJS.ProcessEnv;
}

/** How this machine builds for `platform`. macOS and Windows build for themselves with their own tools. */
export function toolchainFor(platform: Platform): Toolchain {
  const { triple } = platform;
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    // Replaces the caller's flags, which could ask for more than the baseline CPU.
    RUSTFLAGS: "",
    CARGO_ENCODED_RUSTFLAGS: undefined,
    CFLAGS: undefined,
    MACOSX_DEPLOYMENT_TARGET: MACOS,
  };
  if (process.platform !== "linux") {
    // Visual C++'s runtime is not part of Windows.
    if (platform.platform === "win32") env.RUSTFLAGS = "-C target-feature=+crt-static";
    return { target: triple, zig: false, env };
  }

  env.PATH = [join(tools, "toolchain", "bin"), env.PATH].join(delimiter);
  if (platform.platform === "win32") return { target: triple, zig: false, env: { ...env, ...mingw } };
  if (!hasStandardLibrary(triple, env)) {
    Object.assign(env, { RUSTC_BOOTSTRAP: "1", CARGO_UNSTABLE_BUILD_STD: "std,panic_unwind" });
  }
  return { target: platform.abi === "gnu" ? `${triple}.${GLIBC}` : triple, zig: true, env };
}

export const WINDOWS_LINKER = join(project, "scripts/release/windows/lld-link");

const mingw = {
  CC_x86_64_pc_windows_msvc: "x86_64-w64-mingw32-gcc",
  CFLAGS_x86_64_pc_windows_msvc: "-D_UCRT",
  AR_x86_64_pc_windows_msvc: "llvm-lib",
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER: WINDOWS_LINKER,
};

function hasStandardLibrary(triple: string, env: NodeJS.ProcessEnv): boolean {
  const folder = execFileSync("rustc", ["--print", "target-libdir", "--target", triple], { env });
  return existsSync(folder.toString().trim());
}
