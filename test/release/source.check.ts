import { expect, it } from "vitest";
import { project as checkout } from "../../scripts/release/platforms.ts";
import { scratchFolder } from "../support/scratch.ts";
import { output, run } from "./support/run.ts";
import { expectWorking, makeProject } from "./support/working.ts";

it("builds from source when installed from a git URL", async () => {
  const project = makeProject();
  await output(["npm", "install", `git+file://${checkout}`], project, process.env);
  await expectWorking(project);
});

it("names the flag that a global install from a git URL needs, before it builds", async () => {
  const command = [
    "npm",
    "install",
    "--loglevel=error",
    "--global",
    "--prefix",
    scratchFolder(),
    `git+file://${checkout}`,
  ];
  const { status, stderr } = await run(command, scratchFolder(), process.env);
  expect(status).toBe(1);
  expect(stderr).toContain("only with --install-links");
});
