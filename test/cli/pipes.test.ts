import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { makeRepo, programs } from "../support/index.ts";

const ROWS = 50_000;
const root = makeRepo({ a: "hit and enough text to fill a pipe many times over\n".repeat(ROWS) });

/** Touching a standard stream makes Node set its pipe non-blocking, as a parent process may have done. */
const nonBlocking = (stream: string) => ["--import", `data:text/javascript,process.${stream}`];

const start = (nodeFlags: string[], ...args: string[]) =>
  spawn(process.execPath, [...nodeFlags, programs.cli, "--max", `${ROWS}`, ...args], { cwd: root });

it("ends quietly when the reader goes away", async () => {
  const child = start([], "hit");
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

it("loses nothing to a slow reader of a non-blocking pipe", async () => {
  const child = start(nonBlocking("stdout"), "hit");
  await once(child.stdout, "readable");
  await sleep(100);
  expect((await text(child.stdout)).match(/^a:/gm)).toHaveLength(ROWS);
});

it("waits for a slow writer of a non-blocking pipe", async () => {
  const child = start(nonBlocking("stdin"), "-c", "--pattern-file", "-");
  child.stdin.write("hit and");
  await sleep(300);
  child.stdin.end(" enough\n");
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(stdout).toBe(`a:${ROWS}\n`);
  expect(stderr).toContain("(14 bytes)");
});
