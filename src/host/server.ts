import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { join, parse } from "node:path";
import { extras } from "../cli/run.ts";
import { debug } from "../debug.ts";
import { messageOf } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { Admission } from "./admission.ts";
import { Connection, type Host } from "./connection.ts";
import { runHosted } from "./hosted-command.ts";
import { decodeLaunch } from "./launch.ts";
import { HOST_VERSION } from "./protocol.ts";
import {
  announce,
  createHostFolder,
  type HostRecord,
  hostFolder,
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
  // Later, an upgrade may have replaced the file.
  await extras();
  // Whoever asked for it has made the folder. If that is gone again, so is the need.
  const folder = onDemand ? hostFolder() : createHostFolder();
  // The top of the drive, so that the host keeps no project's folder busy.
  process.chdir(parse(process.execPath).root);
  const record: HostRecord = {
    version: HOST_VERSION,
    pid: process.pid,
    address: onWindows ? `\\\\.\\pipe\\repo-search-${randomHex(16)}` : join(folder, `${randomHex(4)}.sock`),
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

  const server = createServer((socket) => new Connection(socket, host));
  server.maxConnections = MAX_CONNECTIONS;

  function retire(): void {
    withdraw(record);
    server.close();
  }
  function exit(): void {
    retire();
    process.exit();
  }

  if (!onWindows) {
    // A dead host may have left its socket behind.
    rmSync(launcherSocket(), { force: true });
    addon().listenForLaunchers(launcherSocket(), (request, reply, proof, doubt) => {
      void runHosted(decodeLaunch(request), reply, new Admission(proof, doubt), host);
    });
  }
  await once(server.listen(record.address), "listening");
  // A failed accept, as when descriptors run out, costs one client a scan.
  server.on("error", (error) => debug(`lost a client: ${messageOf(error)}`));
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
