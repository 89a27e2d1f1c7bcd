// Usage: node run.cjs <program> [argument...]
// The plugin holds no build. It runs the package that it lies in, or else the one that is installed globally.
const { existsSync, realpathSync } = require("node:fs");
const { delimiter, dirname, isAbsolute, join } = require("node:path");

function* folders() {
  yield join(__dirname, "../dist");
  for (const folder of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    const command = join(folder, "repo-search-ctl");
    if (!existsSync(command)) continue;
    yield dirname(realpathSync(command));
    // On Windows npm writes a script in place of a link.
    yield join(folder, "node_modules/repo-search/dist");
  }
}

function find(name) {
  for (const folder of folders()) if (existsSync(join(folder, name))) return join(folder, name);
  console.error(
    "The repo-search plugin needs repo-search itself: install the package globally, then restart.",
  );
  process.exit(1);
}

process.argv.splice(1, 1);
require(find(`${process.argv[1]}.cjs`));
