import { createRequire } from "node:module";
import { buildIfStale } from "./steps.js";

buildIfStale();
// npm runs scripts in the package's folder; the search belongs in the caller's.
process.chdir(process.env.INIT_CWD ?? ".");
createRequire(import.meta.url)("../dist/repo-search.cjs");
