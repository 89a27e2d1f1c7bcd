/**
 * One exchange for each connection:
 *
 *   client: { key }                  host: { key }
 *   client: a `Command`              host: { scanned } while it works, then { done } or { error }
 *
 * The greeting and `stop` stay the same in every version, so that any version can stop any other.
 */
import { version } from "../../package.json";
import type { IndexStatus, SearchRequest } from "../native/contract.ts";

const PROTOCOL = 2;
export const HOST_VERSION = `${version}+${PROTOCOL}`;

export const MAX_GREETING_BYTES = 1024;
export const MAX_COMMAND_BYTES = 64 * 1024 * 1024;
export const MAX_ANSWER_BYTES = 512 * 1024 * 1024;

/** A working host speaks this often, so silence tells a hung host from a long search. */
export const HEARTBEAT_MS = 100;

export type Command =
  | { command: "status" | "stop" }
  | { command: "start" | "rebuild"; root: string }
  /** The patterns are the frame's blobs. The answer's are a `PackedAnswer`'s numbers and text. */
  | { command: "search"; request: SearchRequest };

export interface HostStatus {
  pid: number;
  version: string;
  address: string;
  repositories: (IndexStatus & { root: string })[];
}

/** The variables that decide which git settings apply. Where they differ, so may the file set. */
export function gitEnvironment(): string {
  const names = Object.keys(process.env).filter((name) =>
    /^(HOME|USERPROFILE|XDG_CONFIG_HOME|GIT_CONFIG.*)$/.test(name),
  );
  return JSON.stringify(names.sort().map((name) => [name, process.env[name]]));
}
