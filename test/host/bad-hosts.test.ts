import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { encodeFrame, FrameReader } from "../../src/host/frames.ts";
import { findHost } from "../../src/host/record.ts";
import { ctl, makeRepo, onWindows, programs, runNodeAsync } from "../support/index.ts";
import { afterGreeting, askHost, heartbeat, isRunning, searchJson, standIn, startHost } from "./support.ts";

const root = makeRepo({ a: "hit\n" });
const SCANNED = { files: ["a"], incomplete: null, stats: { engine: "scan" } };
const search = (...args: string[]) => searchJson(root, ["-l", "hit", ...args]);

it.each<[string, (socket: Socket) => void]>([
  ["hangs up", (socket) => socket.destroy()],
  ["goes silent", () => {}],
  [
    "sends half an answer",
    (socket) => socket.end(encodeFrame({ done: "{}" }, [Buffer.alloc(64)]).subarray(0, 40)),
  ],
  ["announces an oversized answer", (socket) => socket.write(Buffer.alloc(4, 0xff))],
  ["sends no frame", (socket) => socket.write(Buffer.alloc(64))],
  ["sends an answer with no rows part", (socket) => socket.write(encodeFrame({ done: "{}" }))],
  ["beats for ever", heartbeat],
])("scans when, in mid-query, the host %s", async (_, onQuery) => {
  await standIn(afterGreeting(onQuery));
  expect(await search("--timeout", "500")).toMatchObject(SCANNED);
});

it("waits out a long query for as long as the host beats", async () => {
  startHost(root);
  const real = findHost() ?? expect.fail();
  await standIn((client) => {
    client.once("data", () => {
      client.write(encodeFrame({ key: real.hostKey }));
      client.once("data", async (query: Buffer) => {
        for (let beats = 0; beats < 15; beats++, await sleep(100)) client.write(encodeFrame({ scanned: 1 }));
        const [{ message, blobs } = expect.fail()] = new FrameReader(1 << 20).read(query);
        const answer = await askHost({ command: message.command, request: message.request }, blobs, real);
        client.write(encodeFrame(answer.message, answer.blobs));
      });
    });
  }, real);
  expect(await search()).toMatchObject({ files: ["a"], stats: { engine: "index" } });
});

it("tells nothing to, and does not stop, a program that cannot prove that it is the host", async () => {
  const heard: Buffer[] = [];
  await standIn((socket) =>
    socket.on("data", (chunk) => heard.push(chunk)).write(encodeFrame({ key: "guess" })),
  );
  expect(await search()).toMatchObject(SCANNED);
  const { stdout } = await runNodeAsync([programs.ctl, "index", "stop", "--json"]);
  expect(JSON.parse(stdout).stopped).toBe(false);
  expect(Buffer.concat(heard).toString()).not.toMatch(/hit|command/);
});

describe("a real host", () => {
  it("that was killed is passed over, then replaced", async () => {
    const { pid } = startHost(root);
    process.kill(pid, "SIGKILL");
    expect(await search()).toMatchObject(SCANNED);
    expect(JSON.parse(ctl(root, ["index", "status", "--json"]).stdout).running).toBe(false);
    expect(startHost(root).pid).not.toBe(pid);
  });

  it.skipIf(onWindows)(
    "that is frozen is passed over, and exits on waking if it was told to stop",
    async () => {
      const { pid } = startHost(root);
      process.kill(pid, "SIGSTOP");
      const [result] = await Promise.all([search(), runNodeAsync([programs.ctl, "index", "stop"])]);
      const survived = isRunning(pid);
      process.kill(pid, "SIGCONT");
      expect(result).toMatchObject(SCANNED);
      expect(survived).toBe(true);
      await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
    },
  );
});
