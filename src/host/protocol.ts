/**
 * How Node programs talk to the host, in frames:
 *
 *   client: { key }                  host: { key }
 *   client: an `Order`               host: { id, scanned } while it works, then { id, done } or { id, error }
 *
 * That ends the connection, unless the order was `join`. A server that has joined may have many orders under way,
 * and holds the index of each repository that it asks about until it disconnects.
 *
 * The greeting and `stop` stay the same in every version, so that any version can stop any other.
 */
import { version } from "../../package.json";
import type { Job } from "../native/calls.ts";
import type { IndexStatus, PackedAnswer } from "../native/contract.ts";
import { encodeFrame, type Frame } from "./frames.ts";

/** `crates/launcher/src/request.rs` has it too. */
const PROTOCOL = 4;
export const HOST_VERSION = `${version}+${PROTOCOL}`;

export const MAX_GREETING_BYTES = 1024;
export const MAX_COMMAND_BYTES = 64 * 1024 * 1024;
export const MAX_ANSWER_BYTES = 512 * 1024 * 1024;

/** A working host speaks this often, so silence tells a hung host from a long search. */
export const HEARTBEAT_MS = 100;

export type Command =
  | { command: "status" | "stop" | "join" | "cancel" }
  /** `start` keeps an index until the host exits, and `hold` for as long as the connection lasts. */
  | { command: "start" | "hold" | "rebuild"; root: string }
  /** Any kind of query. The job's bytes are the frame's blobs. */
  | { command: "query"; request: Job["request"] };

/** What the host must know of a client before it tells it anything. */
export interface Credentials {
  version: string;
  /** From `checkHost`. */
  proof: string;
  /** From `gitEnvironment`. */
  environment: string;
}

export type Order = Command & Credentials & { id?: number };

export interface HostStatus {
  pid: number;
  version: string;
  address: string;
  repositories: (IndexStatus & { root: string })[];
}

/** The variables that decide which git settings apply. Where they differ, so may the file set. */
export function gitEnvironment(env = process.env): string {
  const names = Object.keys(env).filter((name) => /^(HOME|USERPROFILE|GIT_CONFIG.*)$/.test(name));
  // A shell often spells out the default, and an agent's host then starts its servers without it.
  const settings = env.XDG_CONFIG_HOME || `${env.HOME}/.config`;
  return JSON.stringify([settings, ...names.sort().map((name) => [name, env[name]])]);
}

export function encodeAnswer(id: number | undefined, { summary, rows, numbers, text }: PackedAnswer): Buffer {
  const numberBytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return encodeFrame({ id, done: summary, rows }, [numberBytes, Buffer.from(text, "latin1")]);
}

export function decodeAnswer({ message, blobs: [numbers, text] }: Frame): PackedAnswer {
  if (!numbers || !text) throw new Error("its answer has no rows");
  return {
    summary: message.done as string,
    rows: message.rows as number,
    // The copy aligns the numbers.
    numbers: new Uint32Array(new Uint8Array(numbers).buffer),
    text: text.toString("latin1"),
  };
}
