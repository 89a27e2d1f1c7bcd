import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createHostFolder, findHost } from "../../src/host/record.ts";
import { connect } from "../agents/support/mcp.ts";
import { makeRepo, makeTree, programs, runNodeAsync, writeTree } from "../support/index.ts";
import { hostStatus, searchJson, startHost } from "./support.ts";

const root = makeRepo({ a: "hit\n" });

/** Puts a process's clock ahead by the minutes in a file, and makes its intervals short. */
const FAKE_CLOCK = `
  const [{ now }, every] = [Date, setInterval];
  Date.now = () => now() + 60_000 * require("node:fs").readFileSync(__dirname + "/minutes", "utf8");
  globalThis.setInterval = (work) => every(work, 20);`;

async function hostWithFakeClock(...flags: string[]) {
  const folder = makeTree({ "clock.cjs": FAKE_CLOCK, minutes: "0" });
  const ended = runNodeAsync([
    "--require",
    join(folder, "clock.cjs"),
    programs.ctl,
    "index",
    "serve",
    ...flags,
  ]);
  await expect.poll(findHost, { timeout: 20_000 }).toBeDefined();
  if (flags.length === 0) startHost(root);
  const setMinutes = (minutes: number) => writeTree(folder, { minutes: String(minutes) });
  return { ended, setMinutes };
}

const expectOnlyRootIndexed = () =>
  expect.poll(hostStatus, { timeout: 20_000 }).toMatchObject({ running: true, repositories: [{ root }] });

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

it("keeps a server's index while the server lives, and leaves a minute after the last one", async () => {
  createHostFolder();
  const { ended, setMinutes } = await hostWithFakeClock("--on-demand");
  const staying = await connect(root);
  const leaving = await connect(makeRepo());
  await expect.poll(() => hostStatus().repositories, { timeout: 20_000 }).toHaveLength(2);

  await leaving.client.close();
  // The host may hear of the close only after the clock has moved, so it keeps moving.
  let minutes = 0;
  const ticking = setInterval(() => setMinutes(++minutes * 2), 50);
  onTestFinished(() => clearInterval(ticking));
  await expectOnlyRootIndexed();

  await staying.client.close();
  expect(await ended).toMatchObject({ status: 0 });
});
