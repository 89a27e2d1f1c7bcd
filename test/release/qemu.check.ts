import { join } from "node:path";
import { it } from "vitest";
import { fetched } from "../../scripts/release/runtimes.ts";
import { projectWithRelease } from "./support/registry.ts";
import { expectWorking } from "./support/working.ts";

const nodeFor = (arch: string) => join(fetched(`node-linux-${arch}@22`), "bin/node");

it("runs on the first generation of arm64", async () => {
  const qemu = ["qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu"];
  await expectWorking(await projectWithRelease("--cpu=arm64"), { runtime: [...qemu, nodeFor("arm64")] });
});

it("runs on an x64 processor with no SSE4 or AVX", async () => {
  await expectWorking(await projectWithRelease(), {
    runtime: ["qemu-x86_64", "-cpu", "qemu64", nodeFor("x64")],
  });
});
