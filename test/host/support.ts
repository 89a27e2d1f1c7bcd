import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { afterEach, expect, onTestFinished } from "vitest";
import { encodeFrame } from "../../src/host/frames.ts";
import { HOST_VERSION, type HostStatus } from "../../src/host/protocol.ts";
import { announce, createHostFolder, findHost, type HostRecord, withdraw } from "../../src/host/record.ts";
import { ctl, onWindows, programs, runNodeAsync } from "../support/index.ts";

afterEach(() => {
  if (findHost()?.address.includes("stand-in") === false) ctl(".", ["index", "stop"]);
});

export function startHost(root: string): HostStatus {
  const { status, stdout } = ctl(root, ["index", "start", "--wait", "--json"]);
  expect(status, stdout).toBe(0);
  return JSON.parse(stdout);
}

/** Does not block, so that a stand-in host in this process can answer. */
export async function searchJson(cwd: string, args: string[], env?: NodeJS.ProcessEnv) {
  return JSON.parse((await runNodeAsync([programs.cli, "--json", ...args], { cwd, env })).stdout);
}

export function isRunning(pid: number): boolean {
  try {
    // In a container with no init, a process that has exited stays a zombie.
    if (process.platform === "linux") return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A connection to the real host. */
export function dial({ address }: HostRecord): Socket {
  return connect(address).on("error", () => {});
}

/** Announces a server in this process as the host. */
export async function standIn(onConnection: (socket: Socket) => void, fields: Partial<HostRecord> = {}) {
  const address = join(onWindows ? "\\\\.\\pipe" : createHostFolder(), `stand-in-${process.pid}`);
  const record = {
    version: HOST_VERSION,
    pid: process.pid,
    clientKey: "client",
    hostKey: "host",
    ...fields,
    address,
  };
  const server = createServer((socket) => onConnection(socket.on("error", () => {})));
  await once(server.listen(address), "listening");
  createHostFolder();
  announce(record);
  onTestFinished(() => {
    withdraw(record);
    server.close();
  });
}

/** Greets as the host would, and calls `onQuery` once the query has come. */
export const afterGreeting = (onQuery: (socket: Socket) => void) => (socket: Socket) =>
  socket.once("data", () => socket.once("data", () => onQuery(socket)).write(encodeFrame({ key: "host" })));

export const heartbeat = (socket: Socket) => {
  const timer = setInterval(() => socket.write(encodeFrame({ scanned: 1 })), 50);
  socket.on("close", () => clearInterval(timer));
};
