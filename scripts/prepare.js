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

// npm would link the global package to its temporary clone, and then delete the clone.
const { _PACOTE_NO_PREPARE_: isFromGit, npm_config_install_links } = process.env;
if (isFromGit && npm_config_global === "true" && npm_config_install_links !== "true") {
  console.error("npm can install repo-search globally from a git URL only with --install-links.");
  process.exit(1);
}

if (!isOwnInstall) {
  // These are meant for the caller's install, not for that of the build tools.
  for (const name of ["global", "location", "prefix", "dry_run"]) delete process.env[`npm_config_${name}`];
  buildIfStale();
}
