/** Starting, asking and stopping the host. Nothing here sends a signal: a host ends only by its own exit. */
import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { debug } from "../debug.ts";
import { RepoSearchError, systemCode } from "../errors.ts";
import { requireNative } from "../native/addon.ts";
import { ask } from "./client.ts";
import { HostUnreachable } from "./conversation.ts";
import { type Command, HOST_VERSION, type HostStatus } from "./protocol.ts";
import { createHostFolder, findHost, type HostRecord, hostFolder, withdraw } from "./record.ts";

export const COMMAND_PATIENCE = { silenceMs: 3000, totalMs: 10_000 };
const POLL_MS = 20;
const LAUNCH_MS = 8000;
/** Longer than a live starter can hold the lock. */
const ABANDONED_LOCK_MS = 15_000;

const statusAfter = (record: HostRecord, command: Command) =>
  ask(record, command, COMMAND_PATIENCE).message.done as HostStatus;

function unlessUnreachable(error: unknown): undefined {
  if (!(error instanceof HostUnreachable)) throw error;
  debug(error.message);
}

/** Undefined when no host of ours answers. */
function send(record: HostRecord | undefined, command: Command): HostStatus | undefined {
  try {
    return record && statusAfter(record, command);
  } catch (error) {
    return unlessUnreachable(error);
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
export const startIndex = (root: string) =>
  reachHost("replace newer", (record) => statusAfter(record, { command: "start", root }));

/**
 * Calls `use` on a host of this version, and starts one if there is none or `use` finds it unreachable. Servers keep
 * a newer host, or those of two projects with different versions would replace each other's for ever.
 */
export async function reachHost<Result>(
  policy: "replace newer" | "keep newer",
  use: (record: HostRecord) => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  requireNative("the index host");
  const lock = join(createHostFolder(), "starting");
  let unusable: string | undefined;
  for (const deadline = Date.now() + 2 * ABANDONED_LOCK_MS; Date.now() < deadline; ) {
    const record = findHost();
    // A newer host refuses, if it is alive.
    const isWorthAsking = record?.version === HOST_VERSION || (policy === "keep newer" && isNewer(record));
    try {
      if (record && isWorthAsking && record.hostKey !== unusable) return await use(record);
    } catch (error) {
      unlessUnreachable(error);
    }
    signal?.throwIfAborted();
    unusable = record?.hostKey;
    if (!takeLock(lock)) {
      await sleep(POLL_MS, undefined, { signal });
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

const isNewer = (record?: HostRecord) =>
  record !== undefined && HOST_VERSION.localeCompare(record.version, "en", { numeric: true }) < 0;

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
  const log = process.env.REPO_SEARCH_DEBUG ? openSync(join(hostFolder(), "host.log"), "w") : "ignore";
  const child = spawn(process.execPath, [program, "index", "serve", "--on-demand"], {
    detached: true,
    stdio: ["ignore", "ignore", log],
    windowsHide: true,
  });
  if (log !== "ignore") closeSync(log);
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
