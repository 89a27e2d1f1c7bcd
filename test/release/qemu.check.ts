import { chmodSync } from "node:fs";
import { join } from "node:path";
import { it } from "vitest";
import { fetched } from "../../scripts/release/runtimes.ts";
import { makeTree } from "../support/scratch.ts";
import { projectWithRelease } from "./support/registry.ts";
import { userEnv } from "./support/run.ts";
import { expectWorking } from "./support/working.ts";

/** Makes `node` an emulated one, also where the product starts Node itself. */
async function expectWorkingUnder(qemu: string, arch: string): Promise<void> {
  const node = join(fetched(`node-linux-${arch}@22`), "bin/node");
  const folder = makeTree({
    node: `#!/bin/sh\nexec ${qemu} "${node}" --require "$0.cjs" "$@"\n`,
    "node.cjs": "process.execPath = __filename.slice(0, -'.cjs'.length);",
  });
  chmodSync(join(folder, "node"), 0o755);
  const env = { ...userEnv, PATH: `${folder}:${userEnv.PATH}` };
  // Claude Code's set-up goes through npx, which is too slow when emulated.
  await expectWorking(await projectWithRelease(`--cpu=${arch}`), { env, agent: "cursor" });
}

it("runs on the first generation of arm64", async () => {
  await expectWorkingUnder("qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu", "arm64");
});

it("runs on an x64 processor with no SSE4 or AVX", async () => {
  await expectWorkingUnder("qemu-x86_64 -cpu qemu64", "x64");
});
