import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { join, parse } from "node:path";
import { debug } from "../debug.ts";
import { messageOf } from "../errors.ts";
import { Connection, type Host } from "./connection.ts";
import { serveLauncher } from "./hosted-command.ts";
import { HOST_VERSION } from "./protocol.ts";
import {
  announce,
  createHostFolder,
  type HostRecord,
  isAnnounced,
  launcherSocket,
  withdraw,
} from "./record.ts";
import { LINGER_MS, Repositories, UPKEEP_MS } from "./repositories.ts";

const IDLE_MS = 60 * 60 * 1000;
const MAX_CONNECTIONS = 256;

const onWindows = process.platform === "win32";
const randomHex = (bytes: number) => randomBytes(bytes).toString("hex");

/** Makes this process the user's index host, until it is stopped, replaced or idle. */
export async function runHost({ onDemand }: { onDemand: boolean }): Promise<void> {
  const folder = createHostFolder();
  // The top of the drive, so that the host keeps no project's folder busy.
  process.chdir(parse(process.execPath).root);
  const newAddress = () =>
    onWindows ? `\\\\.\\pipe\\repo-search-${randomHex(16)}` : join(folder, `${randomHex(4)}.sock`);
  const record: HostRecord = {
    version: HOST_VERSION,
    pid: process.pid,
    address: newAddress(),
    clientKey: randomHex(16),
    hostKey: randomHex(16),
  };
  let lastUsed = Date.now();
  const host: Host = {
    record,
    repositories: new Repositories(),
    servers: new Set(),
    isKept: !onDemand,
    touch: () => {
      lastUsed = Date.now();
    },
    stop(last) {
      retire();
      last.once("close", exit);
    },
  };

  const listeners = [await listen(record.address, (socket) => new Connection(socket, host))];
  if (!onWindows) {
    // Closing a listener removes the name that it was made with, which must not be one that a successor has.
    const address = newAddress();
    listeners.push(await listen(address, (socket) => serveLauncher(socket, host)));
    renameSync(address, launcherSocket());
  }
  function retire(): void {
    withdraw(record);
    for (const listener of listeners) listener.close();
  }
  function exit(): void {
    retire();
    process.exit();
  }

  announce(record);
  debug(`listening at ${record.address}`);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, exit);
  setInterval(() => {
    if (host.servers.size > 0) host.touch();
    const idleLimit = host.isKept ? IDLE_MS : LINGER_MS;
    if (!isAnnounced(record) || Date.now() - lastUsed > idleLimit) exit();
    host.repositories.dropUnused();
  }, UPKEEP_MS);
}

async function listen(address: string, serve: (socket: Socket) => void): Promise<Server> {
  const server = createServer(serve);
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(address), "listening");
  // A failed accept, as when descriptors run out, costs one client a scan.
  return server.on("error", (error) => debug(`lost a client: ${messageOf(error)}`));
}
