import { it } from "vitest";
import { project as checkout } from "../../scripts/release/platforms.ts";
import { output } from "./support/run.ts";
import { expectWorking, makeProject } from "./support/working.ts";

it("builds from source when installed from a git URL", async () => {
  const project = makeProject();
  await output(["npm", "install", `git+file://${checkout}`], project, process.env);
  await expectWorking(project);
});
