// A clone's package.json points into this folder, and a release's straight into dist/. Package managers may skip
// a clone's build, and then link no command whose file is missing, so that `npx` would look for it on the registry.
const { existsSync } = require("node:fs");
const { join, sep } = require("node:path");

const folder = join(__dirname, "..");

/** Gives an error that says what to do, if the cause of `error` is a missing build. */
function explain(error) {
  if (error.code !== "MODULE_NOT_FOUND" || existsSync(join(folder, "dist/index.cjs"))) return error;
  const remedy = folder.split(sep).includes("node_modules")
    ? "Its install skipped the build: run `npm pack` in a clone, which needs Rust, and install that tarball."
    : `Run \`npm run build\` in ${folder}, which needs Rust.`;
  return Object.assign(new Error(`repo-search is not built. ${remedy}`), { code: "addon" });
}

function exit(error) {
  const explained = explain(error);
  if (explained === error) throw error;
  console.error(explained.message);
  process.exitCode = 1;
}

module.exports = { explain, exit };
