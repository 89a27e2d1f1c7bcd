/** The addon's part in the host's connections: `crates/napi/src/host.rs`. Failures are plain errors. */
import type { Socket } from "node:net";
import { addon } from "../native/addon.ts";

/** A connection to a Unix socket or a named pipe. */
export interface BlockingConnection {
  descriptor(): number;
  /** Sends `bytes`, which may be none, and returns the next that arrive. */
  exchange(bytes: Uint8Array): Buffer;
  close(): void;
}

/** `silent` is a pipe, or an open socket, with nothing in it. `none` is a terminal, a device or an empty file. */
export type StdinState = "data" | "silent" | "none";

export interface HostBindings {
  stdinState(): StdinState;
  BlockingConnection: new (address: string, patienceMs: number) => BlockingConnection;
  /** Throws unless the host at the other end sees the files that this process sees. Returns the proof to send. */
  checkHost(descriptor: number): string;
  /** The same check from the host's side. Returns the proof that the client must send. */
  checkClient(descriptor: number): string;
}

export const bindings = () => addon() as unknown as HostBindings;

/** Node has no public way to it. Where a runtime hides it, the checks fail and clients scan. */
export const descriptorOf = (socket: Socket) => (socket as { _handle?: { fd?: number } })._handle?.fd ?? -1;
