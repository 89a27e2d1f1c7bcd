import { defineConfig } from "tsdown";
import { bundleNotices } from "./scripts/licences.js";

/** @type {import("tsdown").UserConfig} */
const shared = {
  format: "cjs",
  platform: "node",
  target: "node20.19",
  // The addon lives in dist/ too.
  clean: false,
  hash: false,
  dts: false,
  report: false,
  checks: { legacyCjs: false, pluginTimings: false },
  // Libraries are bundled, so that the package has no dependency to install.
  deps: { onlyBundle: false },
  plugins: [bundleNotices],
};

/** Declares `Symbol.asyncDispose` for programs whose own settings do not. */
const DISPOSABLE = '/// <reference lib="esnext.disposable" />';

// One build for each entry, so that a plain search and the hook each load a single file.
export default defineConfig([
  { ...shared, entry: { index: "src/index.ts" }, dts: true, banner: { dts: DISPOSABLE } },
  // For bundlers alone, whose ESM output cannot hold a `require`. Node gets one copy, whichever way it is loaded.
  { ...shared, entry: { index: "src/index.ts" }, format: "esm" },
  // Node parses the whole file on every start.
  {
    ...shared,
    entry: { "repo-search": "src/cli/main.ts" },
    minify: true,
    outputOptions: { chunkFileNames: "cli-[name].cjs" },
  },
  { ...shared, entry: { "repo-search.wasm32-wasi": "src/wasi/main.ts" } },
  { ...shared, entry: { "repo-search-hook": "src/hook/main.ts" } },
  {
    ...shared,
    entry: { "repo-search-ctl": "src/ctl/main.ts" },
    // The main file of jsonc-parser is UMD, whose inner requires a bundler cannot follow.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    outputOptions: { chunkFileNames: "ctl-[name].cjs" },
  },
]);
