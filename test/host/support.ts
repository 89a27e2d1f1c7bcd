import { type SpawnSyncOptions, type StdioOptions, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, expect, onTestFinished } from "vitest";
import { descriptorOf } from "../../src/host/descriptor.ts";
import { encodeFrame, FrameReader } from "../../src/host/frames.ts";
import { gitEnvironment, HOST_VERSION, type HostStatus } from "../../src/host/protocol.ts";
import { announce, createHostFolder, findHost, type HostRecord, withdraw } from "../../src/host/record.ts";
import type { Addon } from "../../src/native/contract.ts";
import { ctl, onWindows, programs, projectRoot, type Run, runNodeAsync } from "../support/index.ts";

afterEach(() => {
  if (findHost()?.address.includes("stand-in") === false) ctl(".", ["index", "stop"]);
});

export function startHost(root: string): HostStatus {
  const { status, stdout } = ctl(root, ["index", "start", "--wait", "--json"]);
  expect(status, stdout).toBe(0);
  return JSON.parse(stdout);
}

export const hostStatus = (): HostStatus => JSON.parse(ctl(".", ["index", "status", "--json"]).stdout);

/** Does not block, so that a stand-in host in this process can answer. */
export async function searchJson(cwd: string, args: string[], env?: NodeJS.ProcessEnv) {
  return JSON.parse((await runNodeAsync([programs.cli, "--json", ...args], { cwd, env })).stdout);
}

/** With this, a launcher fails unless the host answers. */
export const WITHOUT_NODE = { REPO_SEARCH_NODE: "/nonexistent/node" };

/** Runs a program with more in its environment. */
export function run([program = "", ...args]: string[], { env, ...options }: SpawnSyncOptions): Run {
  // A pipe that is closed a moment after the start could be seen open.
  const stdio: StdioOptions = [options.input === undefined ? "ignore" : "pipe"];
  const settings = {
    stdio,
    ...options,
    env: { ...process.env, ...env },
    timeout: 50_000,
    maxBuffer: 1 << 28,
  };
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...settings, encoding: "utf8" });
  if (error) throw error;
  return { status, stdout, stderr };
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

const dist = join(projectRoot, "dist");
export const addonFile = join(dist, readdirSync(dist).find((name) => name.endsWith(".node")) ?? "");
const addon: Addon = createRequire(import.meta.url)(addonFile);

/** The real host's last frame about a command, which may replace the true credentials. */
export async function askHost(command: object, blobs: Buffer[] = [], record = findHost() ?? expect.fail()) {
  const socket = dial(record);
  await once(socket, "connect");
  const proof = addon.checkHost(descriptorOf(socket));
  socket.write(encodeFrame({ key: record.clientKey }));
  socket.write(
    encodeFrame({ version: HOST_VERSION, proof, environment: gitEnvironment(), ...command }, blobs),
  );
  return [...new FrameReader(1 << 20).read(await buffer(socket))].at(-1) ?? expect.fail();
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
