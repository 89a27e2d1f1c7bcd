/** What passes between a thread and the Worker that runs the WASI build for it. */
import type { MessagePort } from "node:worker_threads";

/** As `crates/wasi` reads it. */
export type Order =
  | { name: "call"; request: string; patterns: number[][] }
  | { name: "boundary"; root: string }
  | { name: "readInputFile"; place: unknown; path: string; tempFolder: string; limit: number }
  | { name: "fileTypes" };

export interface Posting {
  /** An `Order`, as JSON. */
  order: string;
  /** `NAME=value`. */
  environment: string[];
}

export interface Failure {
  code: string;
  message: string;
}

export interface Reply {
  text: string;
  numbers: Uint32Array;
  rows: number;
  /** In the last reply alone. */
  end: { Ok: string } | { Err: Failure } | null;
}

export interface Channel {
  port: MessagePort;
  /** Shared, so that either side can block on the other. */
  counters: Int32Array;
}

/** Places in `counters`. */
export const UNTAKEN = 0;
export const SENT = 1;
export const SCANNED = 2;

export const failed = (failure: Failure): Reply => ({
  text: "",
  numbers: new Uint32Array(),
  rows: 0,
  end: { Err: failure },
});
