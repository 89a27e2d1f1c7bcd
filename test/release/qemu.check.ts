import { chmodSync } from "node:fs";
import { join } from "node:path";
import { it } from "vitest";
import { fetched, muslNode } from "../../scripts/release/runtimes.ts";
import { makeTree } from "../support/scratch.ts";
import { projectWithRelease } from "./support/registry.ts";
import { userEnv } from "./support/run.ts";
import { expectWorking } from "./support/working.ts";

/** Makes `node` one that `loader` starts, also where the product starts Node itself. */
async function expectWorkingUnder(loader: string, node: string, ...platform: string[]): Promise<void> {
  const folder = makeTree({
    node: `#!/bin/sh\nexec ${loader} "${node}" --require "$0.cjs" "$@"\n`,
    "node.cjs": "process.execPath = __filename.slice(0, -'.cjs'.length);",
  });
  chmodSync(join(folder, "node"), 0o755);
  const env = { ...userEnv, PATH: `${folder}:${userEnv.PATH}` };
  // Claude Code's set-up goes through npx, which is too slow when emulated.
  await expectWorking(await projectWithRelease(...platform), { env, agent: "cursor" });
}

const glibcNode = (arch: string) => join(fetched(`node-linux-${arch}@22`), "bin/node");

const OLDEST = { arm64: "qemu-aarch64 -cpu cortex-a53", x64: "qemu-x86_64 -cpu qemu64" };

it("runs on the first generation of arm64", async () => {
  await expectWorkingUnder(`${OLDEST.arm64} -L /usr/aarch64-linux-gnu`, glibcNode("arm64"), "--cpu=arm64");
});

it("runs on an x64 processor with no SSE4 or AVX", async () => {
  await expectWorkingUnder(OLDEST.x64, glibcNode("x64"));
});

it("runs with musl on arm64", async () => {
  const { node, root } = muslNode("arm64");
  await expectWorkingUnder(`${OLDEST.arm64} -L "${root}"`, node, "--cpu=arm64", "--libc=musl");
});

// Not emulated: qemu crashes this Node when a child process ends.
it("runs with musl on x64", async () => {
  const { node, root } = muslNode("x64");
  await expectWorkingUnder(`"${root}/lib/ld-musl-x86_64.so.1"`, node, "--libc=musl");
});
