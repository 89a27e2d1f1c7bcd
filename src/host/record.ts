/** Where a user's host announces itself. Only its owner can enter the folder, so what lies there is trusted. */
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RepoSearchError } from "../errors.ts";

export interface HostRecord {
  version: string;
  pid: number;
  /** A Unix socket or a named pipe. */
  address: string;
  /**
   * Secrets that each side shows the other. Any user can create a pipe under the name of a host that has died,
   * so an address proves nothing.
   */
  clientKey: string;
  hostKey: string;
}

const onWindows = process.platform === "win32";

/** macOS allows 104 bytes for a socket's path. This leaves room for the folder's name and the socket's. */
const LONGEST_BASE = 56;

/** `crates/launcher/src/address.rs` works out the same folder. */
export function hostFolder(): string {
  const { XDG_RUNTIME_DIR, TMPDIR, LOCALAPPDATA, USERPROFILE, HOME } = process.env;
  if (onWindows) return join(LOCALAPPDATA ?? USERPROFILE ?? "", `repo-search-${tagOf(`${USERPROFILE}`)}`);
  const fits = (base?: string) => base?.startsWith("/") && Buffer.byteLength(base) <= LONGEST_BASE;
  const user = process.getuid?.();
  // Agent hosts start their servers without the variable, and the command with it.
  const runtime = XDG_RUNTIME_DIR ?? [`/run/user/${user}`].find(existsSync);
  // Another home folder is another user's settings, and gets a host of its own.
  return join([runtime, TMPDIR].find(fits) ?? "/tmp", `repo-search-${user}-${tagOf(`${HOME}`)}`);
}

function tagOf(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash.toString(36);
}

const recordPath = () => join(hostFolder(), "host.json");

export const launcherSocket = () => join(hostFolder(), "launcher");

/** On Windows the folder inherits the access list of the user's profile. */
function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder);
  return (
    stats.isDirectory() && (onWindows || (stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0))
  );
}

export function createHostFolder(): string {
  const folder = hostFolder();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (isPrivate(folder)) return folder;
  throw new RepoSearchError(
    "host",
    `${folder} is not a folder that only you can enter; remove it, or set XDG_RUNTIME_DIR to another place`,
  );
}

/** The record of a host that may be up. */
export function findHost(): HostRecord | undefined {
  const path = recordPath();
  if (!existsSync(path)) return undefined;
  try {
    const record = isPrivate(hostFolder()) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
    return [record.address, record.clientKey, record.hostKey].every((field) => typeof field === "string")
      ? record
      : undefined;
  } catch {
    return undefined;
  }
}

export function announce(record: HostRecord): void {
  const draft = `${recordPath()}.${record.pid}`;
  writeFileSync(draft, JSON.stringify(record), { mode: 0o600 });
  renameSync(draft, recordPath());
}

export const isAnnounced = ({ hostKey }: HostRecord) => findHost()?.hostKey === hostKey;

/** Removes a host's record and sockets. A host that finds its record gone exits. */
export function withdraw(record: HostRecord): void {
  if (!isAnnounced(record)) return;
  rmSync(launcherSocket(), { force: true });
  rmSync(recordPath(), { force: true });
  if (record.address.startsWith(hostFolder())) rmSync(record.address, { force: true });
}
