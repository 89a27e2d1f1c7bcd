import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findHost } from "../../src/host/record.ts";
import { ctl, makeRepo, makeTree, programs, runNodeAsync, writeTree } from "../support/index.ts";
import { searchJson, startHost } from "./support.ts";

const root = makeRepo({ a: "hit\n" });

/** Puts a process's clock ahead by the minutes in a file, and makes its intervals short. */
const FAKE_CLOCK = `
  const [{ now }, every] = [Date, setInterval];
  Date.now = () => now() + 60_000 * require("node:fs").readFileSync(__dirname + "/minutes", "utf8");
  globalThis.setInterval = (work) => every(work, 20);`;

async function hostWithFakeClock() {
  const folder = makeTree({ "clock.cjs": FAKE_CLOCK, minutes: "0" });
  const ended = runNodeAsync(["--require", join(folder, "clock.cjs"), programs.ctl, "index", "serve"]);
  await expect.poll(findHost, { timeout: 20_000 }).toBeDefined();
  startHost(root);
  const setMinutes = (minutes: number) => writeTree(folder, { minutes: String(minutes) });
  return { ended, setMinutes };
}

const expectOnlyRootIndexed = () =>
  expect
    .poll(() => JSON.parse(ctl(root, ["index", "status", "--json"]).stdout), { timeout: 20_000 })
    .toMatchObject({ running: true, repositories: [{ root }] });

it("drops the index of a folder that is gone, and keeps the others", async () => {
  await hostWithFakeClock();
  const doomed = makeRepo({ a: "hit\n" });
  expect(startHost(doomed).repositories).toHaveLength(2);
  rmSync(doomed, { recursive: true, maxRetries: 5 });
  await expectOnlyRootIndexed();
  expect((await searchJson(root, ["hit"])).stats.engine).toBe("index");
});

it("exits an hour after its last search, and no sooner", async () => {
  const { ended, setMinutes } = await hostWithFakeClock();
  const witness = makeRepo();
  startHost(witness);
  setMinutes(55);
  expect((await searchJson(root, ["hit"])).stats.engine).toBe("index");

  setMinutes(110);
  // The round of upkeep that drops this index has also looked at the clock.
  rmSync(witness, { recursive: true, maxRetries: 5 });
  await expectOnlyRootIndexed();

  setMinutes(116);
  expect(await ended).toMatchObject({ status: 0 });
  expect(findHost()).toBeUndefined();
});
