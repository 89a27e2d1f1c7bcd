/** Builds for `npm pack` and for an install from a git URL or a folder, unless the build is up to date. */
import { relative } from "node:path";
import { buildIfStale, root } from "./steps.js";

const { npm_command = "", npm_config_global, npm_config_local_prefix, INIT_CWD } = process.env;
const installedInto = npm_config_local_prefix ?? INIT_CWD ?? root;
// A clone that installs its own dependencies is built later, by `npm run build`, `start` or `test`.
const isOwnInstall =
  ["ci", "install", "add", "update"].includes(npm_command) &&
  npm_config_global !== "true" &&
  relative(root, installedInto) === "";

if (!isOwnInstall) {
  // These are meant for the caller's install, not for that of the build tools.
  for (const name of ["global", "location", "prefix", "dry_run"]) delete process.env[`npm_config_${name}`];
  buildIfStale();
}
