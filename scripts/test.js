import { buildIfStale, installDependencies, run, toolPath } from "./steps.js";

/** Arguments go to vitest, and pick its tests alone. */
const filters = process.argv.slice(2);

installDependencies();
buildIfStale();
if (filters.length === 0) run("cargo", ["test", "--workspace"], 1);
run(process.execPath, [toolPath("vitest"), "run", ...filters], 1);
