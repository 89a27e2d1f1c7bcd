/** Writes src/native/generated from the Rust source. Arguments go to cargo. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateTypeDef } from "@napi-rs/cli";
import { root, run } from "./steps.js";

const flags = ["--workspace", "--quiet", ...process.argv.slice(2)];
const typeDefDir = mkdtempSync(join(tmpdir(), "repo-search-types-"));

process.env.UPDATE_TYPES = "1";
run("cargo", ["test", ...flags, "--lib", "typescript::"]);

process.env.NAPI_TYPE_DEF_TMP_FOLDER = typeDefDir;
run("cargo", ["check", ...flags]);
const dtsHeader = "// Generated from crates/napi by `npm run generate`. Do not edit.\n\n";
const { dts } = await generateTypeDef({ typeDefDir, dtsHeader, cwd: root });
writeFileSync(join(root, "src/native/generated/addon.ts"), dts);
rmSync(typeDefDir, { recursive: true });
