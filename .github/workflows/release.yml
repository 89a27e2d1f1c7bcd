name: Build, test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.94.0

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt
      - run: npm ci
      - run: npm run lint
      - run: cargo fmt --all --check

  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: darwin-arm64, runner: macos-15, node: 24 }
          - { platform: darwin-x64, runner: macos-15-intel, node: 22 }
          - { platform: linux-x64-gnu, runner: ubuntu-24.04, node: 20 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm, node: 24 }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, node: 22 }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, node: 24 }
          - { platform: win32-x64-msvc, runner: windows-2025, node: 22 }
          - { platform: win32-arm64-msvc, runner: windows-11-arm, node: 24 }
          - { platform: wasm32-wasi, runner: ubuntu-24.04, node: 24 }
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: "${{ matrix.node }}" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - name: Install zig, which links against an old glibc or musl
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.15.2
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
          rustup target add "$(uname -m)-unknown-linux-musl"
      - if: matrix.platform == 'wasm32-wasi'
        run: |
          rustup target add wasm32-wasip1
          sudo apt-get update && sudo apt-get install llvm
          echo "$RUNNER_TEMP"/zig/lib/python*/site-packages/ziglang >> "$GITHUB_PATH"
      - run: npm ci
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: npx tsx scripts/release/build.ts ${{ matrix.platform }}
      - name: Put the binary that will be published under test
        run: npm run build:js && cp -R target/binaries/${{ matrix.platform }}/. dist/
      - if: ${{ !endsWith(matrix.platform, '-musl') }}
        run: npm test
      - if: matrix.platform == 'wasm32-wasi'
        run: npm run test:release -- wasi
      - name: Test on Alpine
        if: endsWith(matrix.platform, '-musl')
        run: >-
          docker run --rm --init --volume "$PWD:/project" --workdir /project node:${{ matrix.node }}-alpine
          sh -c 'apk add bash coreutils git && npm ci && npx vitest run'
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.platform }}
          path: target/binaries
          if-no-files-found: error

  pack:
    needs: [lint, build]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - uses: actions/download-artifact@v8
        with: { pattern: binary-*, path: target/binaries, merge-multiple: true }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install llvm
      - run: npm ci
      - name: Name the repository, which trusted publishing requires
        run: npm pkg set repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run build:js && npx tsx scripts/release/pack.ts
      - run: npm run test:release -- packages installs
      - uses: actions/upload-artifact@v7
        with: { name: tarballs, path: target/tarballs }

  publish:
    if: github.ref_type == 'tag'
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      # Trusted publishing: npm exchanges this job's identity for a short-lived token, and adds provenance.
      id-token: write
    steps:
      # Node 24 comes with npm 11.5.1 or later, which that needs.
      - uses: actions/setup-node@v7
        with: { node-version: 24, check-latest: true, package-manager-cache: false }
      - uses: actions/download-artifact@v8
        with: { name: tarballs }
      - name: Publish the platform packages, then the main one
        run: |
          version=${GITHUB_REF_NAME#v}
          if [ ! -f "repo-search-$version.tgz" ]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in package.json"
            exit 1
          fi
          if [[ $version == *-* ]]; then tag=next; else tag=latest; fi
          for tarball in repo-search-*-"$version".tgz "repo-search-$version.tgz"; do
            # A run that failed half-way can be run again.
            npm view "${tarball%-"$version".tgz}@$version" version >/dev/null 2>&1 ||
              npm publish "./$tarball" --access public --tag "$tag"
          done
