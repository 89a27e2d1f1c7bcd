#!/usr/bin/env bash
# Installs, on Debian x64, what builds and runs the other platforms' binaries. Skips what is there already.
set -euo pipefail

tools=${XDG_CACHE_HOME:-$HOME/.cache}/repo-search/cross
packages=(gcc-mingw-w64-x86-64-win32 llvm wine wine64 qemu-user libc6-arm64-cross libstdc++6-arm64-cross)
# The oldest Rust that the project supports, so that every release checks it.
rust=1.94.0

if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
  if [ "$(id -u)" != 0 ]; then
    echo "Run this first: sudo apt-get install --no-install-recommends ${packages[*]}" >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
fi

# The last step leaves this program, so an interrupted run starts again.
if [ ! -x "$tools/toolchain/bin/cargo-zigbuild" ]; then
  rm -rf "$tools/toolchain"
  micromamba create --quiet --yes --prefix "$tools/toolchain" --channel conda-forge \
    zig=0.15.2 {rust,rust-src}=$rust \
    rust-std-{aarch64-apple-darwin,x86_64-apple-darwin,x86_64-pc-windows-msvc,aarch64-unknown-linux-gnu}=$rust
  python3 -m pip install --quiet --no-deps --ignore-installed --prefix "$tools/toolchain" cargo-zigbuild==0.24.1
fi
