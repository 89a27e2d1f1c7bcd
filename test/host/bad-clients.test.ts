import { buffer } from "node:stream/consumers";
import { beforeEach, expect, it } from "vitest";
import { encodeFrame } from "../../src/host/frames.ts";
import { findHost, type HostRecord } from "../../src/host/record.ts";
import { libraryCaller } from "../../src/query/caller.ts";
import { prepare } from "../../src/query/search.ts";
import { makeRepo } from "../support/index.ts";
import { askHost, dial, searchJson, startHost } from "./support.ts";

const root = makeRepo({ a: "hit\n" });
const outside = makeRepo({ a: "hit\n" });
let record: HostRecord;

beforeEach(() => {
  startHost(root);
  record = findHost() ?? expect.fail();
});

/** The code with which the host refuses a command, or "answered". */
async function outcomeOf(command: object, blobs?: Buffer[]): Promise<string> {
  const { message } = await askHost(command, blobs);
  return "done" in message ? "answered" : (message.error as { code: string }).code;
}

it("keeps a request inside the boundary, and refuses a malformed one", async () => {
  const valid = prepare("search", { root, pattern: "hit" }, libraryCaller).job.request;
  const send = (changes: object, blobs = [Buffer.from("hit")]) =>
    outcomeOf({ command: "query", request: { ...valid, ...changes } }, blobs);
  expect(await send({})).toBe("answered");
  expect(await send({ root: outside })).toBe("host");
  expect(await send({ paths: [outside] })).toBe("outside-boundary");
  expect(await send({ paths: ["a"], deny: ["a"] })).toBe("denied");
  for (const changes of [{ root: "." }, { max: -1 }, { mode: "x" }, { paths: 5 }]) {
    expect(await send(changes)).toBe("usage");
  }
});

it("refuses a command whose root is missing or relative", async () => {
  for (const command of ["start", "hold", "rebuild", "query"]) {
    for (const given of [undefined, 5, "no-such-folder"]) {
      expect(await outcomeOf({ command, root: given, request: given && { root: given } })).toBe("usage");
    }
  }
});

it("does nothing for a client without the key", async () => {
  const socket = dial(record);
  socket.write(Buffer.concat([encodeFrame({ key: "guess" }), encodeFrame({ command: "stop" })]));
  expect(await buffer(socket).catch(() => "")).toHaveLength(0);
  expect((await searchJson(root, ["hit"])).stats.engine).toBe("index");
});

it("outlives truncated, oversized and senseless frames", async () => {
  const greeting = encodeFrame({ key: record.clientKey });
  const payloads = [
    encodeFrame({ command: "status" }).subarray(0, 9),
    Buffer.alloc(4, 0xff),
    Buffer.alloc(100),
    Buffer.from("GET / HTTP/1.1\r\n\r\n"),
    encodeFrame({ command: "query", request: null }),
    Buffer.concat([encodeFrame({ command: "status" }), encodeFrame({ command: "stop" })]),
  ];
  for (const payload of payloads.flatMap((bytes) => [bytes, Buffer.concat([greeting, bytes])])) {
    await new Promise((resolve) => dial(record).on("close", resolve).end(payload).resume());
  }
  expect((await searchJson(root, ["hit"])).stats.engine).toBe("index");
});

it.runIf(process.platform === "linux")(
  "tells nothing to a client that has the key but no proof",
  async () => {
    const { request } = prepare("list", { root }, libraryCaller).job;
    for (const command of ["status", "join", "start", "query"]) {
      expect(await outcomeOf({ command, root, request, proof: "1" })).toBe("host");
    }
  },
);
