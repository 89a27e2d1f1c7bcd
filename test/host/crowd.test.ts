import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { runInTurn } from "../../src/host/crowd.ts";
import type { Job } from "../../src/native/calls.ts";

/** Queries on an index that is built when the test says so. Each notes how it ran, and lasts until the end. */
function queriesOnABuild(count: number, { timeoutMs = 600_000, clients = 1 } = {}) {
  let health = "building";
  const index = { status: () => JSON.stringify({ health }), close() {} };
  const ran: string[] = [];
  const run = () => new Promise(() => ran.push(health));
  for (let at = 0; at < count; at++) void runInTurn({ request: { timeoutMs } } as Job, index, clients, run);
  return { ran, finishBuild: () => (health = "ready") };
}

it("scans for one query at once, and for a few without the build ending", async () => {
  const { ran } = queriesOnABuild(3);
  expect(ran).toEqual(["building"]);
  await expect.poll(() => ran, { timeout: 20_000 }).toEqual(["building", "building", "building"]);
});

it("has a crowd wait for the build", async () => {
  const { ran, finishBuild } = queriesOnABuild(8);
  await sleep(400);
  finishBuild();
  await expect.poll(() => ran, { timeout: 20_000 }).toEqual(["building", ...Array(7).fill("ready")]);
});

it("spares the build even the first scan where many servers use the index", async () => {
  const { ran, finishBuild } = queriesOnABuild(8, { clients: 8 });
  await sleep(400);
  finishBuild();
  await expect.poll(() => ran, { timeout: 20_000 }).toEqual(Array(8).fill("ready"));
});

it("scans for a lone query among many servers", async () => {
  const { ran } = queriesOnABuild(1, { clients: 8 });
  await expect.poll(() => ran, { timeout: 3000 }).toEqual(["building"]);
});

it("leaves a crowd the time to scan if the build does not end", async () => {
  const { ran } = queriesOnABuild(8, { timeoutMs: 400 });
  await expect.poll(() => ran.length, { timeout: 3000 }).toBe(8);
});
