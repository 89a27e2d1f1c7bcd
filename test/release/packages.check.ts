import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { faultsOf } from "../../scripts/release/inspect.ts";
import { addonOf, platformNamed, platformsNamed, project, WASI } from "../../scripts/release/platforms.ts";
import { fileOfTarball, tarballOf } from "./support/registry.ts";
import { output } from "./support/run.ts";

const platforms = platformsNamed([]);
const packageOf = (platform: { platformArchABI: string }) => `repo-search-${platform.platformArchABI}`;
const binariesIn = (name: string) =>
  execFileSync("tar", ["-tzf", tarballOf(name)], { encoding: "utf8" }).match(/[^/]+\.(node|wasm)$/gm) ?? [];
const tool = (name: string) => join(project, "node_modules/.bin", name);

it("makes every platform an optional dependency of the release, and of no clone", () => {
  const released = JSON.parse(fileOfTarball(tarballOf("repo-search"), "package.json"));
  expect(released.optionalDependencies).toEqual(
    Object.fromEntries(platforms.map((platform) => [packageOf(platform), manifest.version])),
  );
  expect(released).not.toHaveProperty("scripts");
  expect(manifest).not.toHaveProperty("optionalDependencies");
});

it("puts each binary in its own package alone", () => {
  expect(binariesIn("repo-search")).toEqual([]);
  for (const platform of platforms)
    expect(binariesIn(packageOf(platform))).toEqual([addonOf(platform).packed]);
});

it("carries the licences of the libraries that are built in", () => {
  const bundled = fileOfTarball(tarballOf("repo-search"), "dist/LICENSE.repo-search-ctl.txt");
  expect(bundled).toMatch(/^==== .*jsonc-parser/m);
  for (const platform of platforms) {
    const notices = fileOfTarball(tarballOf(packageOf(platform)), "LICENSE.addon.txt");
    expect(notices).toMatch(/^==== .*memchr/m);
    if (platform === WASI) continue;
    expect(notices).toMatch(/^==== napi, .*\n\nMIT License\n\nCopyright \(c\) 2020 LongYinan$/m);
  }
});

it("refuses a binary that was built for another system", () => {
  const faults = (built: string, wanted: string) =>
    faultsOf(addonOf(platformNamed(built)).built, platformNamed(wanted));
  expect(faults("darwin-x64", "darwin-arm64")).toEqual(["its format is Mach-O 64-bit x86-64"]);
  expect(faults("linux-x64-gnu", "linux-x64-musl")).toContain("it needs libc.so.6");
  expect(faults("linux-x64-musl", "linux-x64-gnu")).toContain("it imports malloc, which glibc 2.17 lacks");
});

it("passes publint", async () => {
  expect(await output([tool("publint"), "--strict", tarballOf("repo-search")], project)).toContain(
    "All good",
  );
});

it("has types that every module resolution finds", async () => {
  expect(await output([tool("attw"), tarballOf("repo-search")], project)).toContain("No problems found");
});
