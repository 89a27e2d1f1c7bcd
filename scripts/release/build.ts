// Builds the binaries of the named platforms, or of all, into target/binaries. `--debug` skips optimising.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Binary, binariesOf, platformsNamed, project } from "./platforms.ts";
import { toolchainFor } from "./toolchain.ts";

const { values, positionals } = parseArgs({
  options: { debug: { type: "boolean" } },
  allowPositionals: true,
});

function build(binary: Binary): void {
  const { target, zig, env } = toolchainFor(binary);
  const args = [zig ? "zigbuild" : "build", "--locked", "--package", binary.crate, "--target", target];
  if (!values.debug) args.push("--release");
  execFileSync("cargo", args, { cwd: project, env, stdio: "inherit" });
  cpSync(
    join(project, "target", binary.triple, values.debug ? "debug" : "release", binary.output),
    binary.built,
  );
}

for (const platform of platformsNamed(positionals)) {
  console.log(`Building ${platform.platformArchABI}`);
  for (const binary of binariesOf(platform)) build(binary);
}
