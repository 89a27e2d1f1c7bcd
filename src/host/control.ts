/** Starting, asking and stopping the host. Nothing here sends a signal: a host ends only by its own exit. */
import { spawn } from "node:child_process";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RepoSearchError, systemCode } from "../errors.ts";
import { ask, HostUnreachable } from "./client.ts";
import { type Command, HOST_VERSION, type HostStatus } from "./protocol.ts";
import { createHostFolder, findHost, type HostRecord, withdraw } from "./record.ts";

const PATIENCE = { silenceMs: 3000, totalMs: 10_000 };
const POLL_MS = 20;
const LAUNCH_MS = 8000;
/** Longer than a live starter can hold the lock. */
const ABANDONED_LOCK_MS = 15_000;

/** Undefined when no host of ours answers. */
function send(record: HostRecord | undefined, command: Command): HostStatus | undefined {
  try {
    return record && (ask(record, command, PATIENCE).message.done as HostStatus);
  } catch (error) {
    if (error instanceof HostUnreachable) return undefined;
    throw error;
  }
}

export const hostStatus = () => send(findHost(), { command: "status" });

export const rebuildIndex = (root: string) => send(findHost(), { command: "rebuild", root });

/** Returns the last status of the host that was stopped. One that is hung exits when it wakes. */
export function stopHost(): HostStatus | undefined {
  const record = findHost();
  const status = send(record, { command: "stop" });
  if (record) withdraw(record);
  return status;
}

/** Has the host index `root`, and starts one if none of this version answers. */
export async function startIndex(root: string): Promise<HostStatus> {
  const lock = join(createHostFolder(), "starting");
  let unusable: string | undefined;
  for (const deadline = Date.now() + 2 * ABANDONED_LOCK_MS; Date.now() < deadline; ) {
    const record = findHost();
    if (record?.version === HOST_VERSION && record.hostKey !== unusable) {
      const status = send(record, { command: "start", root });
      if (status) return status;
    }
    unusable = record?.hostKey;
    if (!takeLock(lock)) {
      await sleep(POLL_MS);
      continue;
    }
    try {
      // Another starter may have finished between the look above and taking the lock.
      if (findHost()?.hostKey === unusable) await replaceHost(record);
    } finally {
      rmSync(lock, { recursive: true, force: true });
    }
  }
  throw new RepoSearchError("host", "the index host did not start in time");
}

function takeLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    // Windows reports a folder that is being removed as EPERM.
    if (systemCode(error) === "EPERM") return false;
    if (systemCode(error) !== "EEXIST") throw error;
    const taken = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - taken) > ABANDONED_LOCK_MS) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}

async function replaceHost(old: HostRecord | undefined): Promise<void> {
  if (old?.version !== HOST_VERSION) send(old, { command: "stop" });
  if (old) withdraw(old);

  const program = join(__dirname, "repo-search-ctl.cjs");
  // The top of the drive, so that the host keeps no project's folder busy.
  const cwd = parse(process.execPath).root;
  const options = { cwd, detached: true, stdio: "ignore", windowsHide: true } as const;
  const child = spawn(process.execPath, [program, "index", "serve"], options);
  let ended = false;
  for (const event of ["error", "exit"]) child.on(event, () => (ended = true));
  child.unref();
  for (const deadline = Date.now() + LAUNCH_MS; !findHost(); await sleep(POLL_MS)) {
    if (ended || Date.now() > deadline) {
      throw new RepoSearchError(
        "host",
        "the index host did not start; `repo-search-ctl index serve` shows why",
      );
    }
  }
}
