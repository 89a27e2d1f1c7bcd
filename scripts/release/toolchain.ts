import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Binary, GLIBC, MACOS, project, tools, WASI } from "./platforms.ts";

export interface Toolchain {
  /** As cargo takes it, with the glibc version where there is one. */
  target: string;
  /** Whether zig compiles the C code and links, through cargo-zigbuild. */
  zig: boolean;
  env: NodeJS.ProcessEnv;
}

/** How this machine builds `binary`. macOS and Windows build for themselves with their own tools. */
export function toolchainFor({ triple, isStatic }: Binary): Toolchain {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    // Replaces the caller's flags, which could ask for more than the baseline CPU.
    RUSTFLAGS: `-C target-feature=${isStatic ? "+" : "-"}crt-static`,
    CARGO_ENCODED_RUSTFLAGS: undefined,
    CFLAGS: undefined,
    MACOSX_DEPLOYMENT_TARGET: MACOS,
  };
  if (process.platform !== "linux") return { target: triple, zig: false, env };

  env.PATH = [join(tools, "toolchain", "bin"), env.PATH].join(delimiter);
  if (!hasStandardLibrary(triple, env)) {
    const panic = triple === WASI.triple ? "panic_abort" : "panic_unwind";
    Object.assign(env, { RUSTC_BOOTSTRAP: "1", CARGO_UNSTABLE_BUILD_STD: `std,${panic}` });
  }
  // zig brings the start-up code, which a standard library built here lacks. A fixed address spares relocating.
  if (isStatic) env.RUSTFLAGS += " -C link-self-contained=no -C relocation-model=static";
  if (triple === WASI.triple) return { target: triple, zig: false, env: { ...env, ...wasi } };
  if (triple.endsWith("-msvc")) return { target: triple, zig: false, env: { ...env, ...mingw } };
  return { target: triple.endsWith("-gnu") ? `${triple}.${GLIBC}` : triple, zig: true, env };
}

const script = (path: string) => join(project, "scripts/release", path);

const wasi = {
  RUSTFLAGS: "-C target-feature=+simd128",
  ZIG_TARGET: "wasm32-wasi",
  CC_wasm32_wasip1: script("zig-cc"),
  AR_wasm32_wasip1: "llvm-ar",
  CARGO_TARGET_WASM32_WASIP1_LINKER: script("wasi-link"),
};

export const WINDOWS_LINKER = script("windows/lld-link");

/** Debian's MinGW is for x64 alone. zig has one for arm64. */
const mingw = {
  CC_x86_64_pc_windows_msvc: "x86_64-w64-mingw32-gcc",
  CFLAGS_x86_64_pc_windows_msvc: "-D_UCRT",
  AR_x86_64_pc_windows_msvc: "llvm-lib",
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER: WINDOWS_LINKER,
  ZIG_TARGET: "aarch64-windows-gnu",
  CC_aarch64_pc_windows_msvc: script("zig-cc"),
  AR_aarch64_pc_windows_msvc: "llvm-lib",
  CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_LINKER: script("windows/arm64/lld-link"),
};

function hasStandardLibrary(triple: string, env: NodeJS.ProcessEnv): boolean {
  const folder = execFileSync("rustc", ["--print", "target-libdir", "--target", triple], { env });
  return existsSync(folder.toString().trim());
}
