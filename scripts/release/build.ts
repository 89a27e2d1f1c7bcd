// Builds the addon for the named platforms, or for all, into target/binaries. `--debug` skips optimising.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { binaries, platformsNamed, project } from "./platforms.ts";
import { toolchainFor } from "./toolchain.ts";

const { values, positionals } = parseArgs({
  options: { debug: { type: "boolean" } },
  allowPositionals: true,
});
const napi = join(project, "node_modules/@napi-rs/cli/dist/cli.js");

for (const platform of platformsNamed(positionals)) {
  console.log(`Building ${platform.platformArchABI}`);
  const { target, zig, env } = toolchainFor(platform);
  const args = ["--package", "repo-search-napi", "--target", target, "--output-dir", binaries];
  if (zig) args.push("--cross-compile");
  if (!values.debug) args.push("--release");
  execFileSync(process.execPath, [napi, "build", "--platform", "--binary-only", ...args, "--", "--locked"], {
    cwd: project,
    env,
    stdio: "inherit",
  });
}
