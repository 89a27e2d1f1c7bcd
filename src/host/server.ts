import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { type Host, serve } from "./connection.ts";
import { HOST_VERSION } from "./protocol.ts";
import { announce, createHostFolder, type HostRecord, isAnnounced, withdraw } from "./record.ts";
import { Repositories } from "./repositories.ts";

const IDLE_MS = 60 * 60 * 1000;
const UPKEEP_MS = 2000;
const MAX_CONNECTIONS = 256;

const randomHex = (bytes: number) => randomBytes(bytes).toString("hex");

/** Makes this process the user's index host, until it is stopped, replaced or idle for an hour. */
export async function runHost(): Promise<void> {
  const folder = createHostFolder();
  const record: HostRecord = {
    version: HOST_VERSION,
    pid: process.pid,
    address:
      process.platform === "win32"
        ? `\\\\.\\pipe\\repo-search-${randomHex(16)}`
        : join(folder, `${randomHex(4)}.sock`),
    clientKey: randomHex(16),
    hostKey: randomHex(16),
  };
  let lastUsed = Date.now();
  const host: Host = {
    record,
    repositories: new Repositories(),
    touch: () => {
      lastUsed = Date.now();
    },
    stop(last) {
      retire();
      last.once("close", exit);
    },
  };
  const server = createServer((socket) => serve(socket, host));
  server.maxConnections = MAX_CONNECTIONS;

  function retire(): void {
    withdraw(record);
    server.close();
  }
  function exit(): void {
    retire();
    process.exit();
  }

  await once(server.listen(record.address), "listening");
  // A failed accept, as when descriptors run out, costs one client a scan.
  server.on("error", () => {});
  announce(record);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, exit);
  setInterval(() => {
    if (!isAnnounced(record) || Date.now() - lastUsed > IDLE_MS) exit();
    host.repositories.dropDeleted();
  }, UPKEEP_MS);
}
