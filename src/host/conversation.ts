/** A client's side of the protocol, apart from how the bytes travel. */
import { type ErrorCode, messageOf, RepoSearchError } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { encodeFrame, type Frame, FrameReader } from "./frames.ts";
import {
  type Command,
  type Credentials,
  gitEnvironment,
  HOST_VERSION,
  MAX_ANSWER_BYTES,
  MAX_GREETING_BYTES,
} from "./protocol.ts";
import type { HostRecord } from "./record.ts";

/** The host is dead, hung or not ours. A host that lives but is of no use gives a plain `RepoSearchError`. */
export class HostUnreachable extends RepoSearchError {
  constructor(cause: unknown) {
    super("host", `the index host does not answer (${messageOf(cause)})`, { cause });
  }
}

export const asHostError = (error: unknown) =>
  error instanceof RepoSearchError ? error : new HostUnreachable(error);

export class Conversation {
  readonly greeting: Buffer;
  /** Whether the other side has shown the host's key. Nothing but the greeting may be sent until then. */
  isOpen = false;
  readonly #hostKey: string;
  readonly #reader = new FrameReader(MAX_GREETING_BYTES);
  #credentials?: Credentials;

  constructor({ clientKey, hostKey }: HostRecord) {
    this.greeting = encodeFrame({ key: clientKey });
    this.#hostKey = hostKey;
  }

  /** Yields the frames that `chunk` completes, other than the host's greeting. */
  *read(chunk: Buffer): Generator<Frame> {
    for (const frame of this.#reader.read(chunk)) {
      if (this.isOpen) yield frame;
      else if (frame.message.key !== this.#hostKey) throw new Error("another program holds its address");
      this.isOpen = true;
      this.#reader.limit = MAX_ANSWER_BYTES;
    }
  }

  /** Throws if the host on `descriptor` sees other files than this process. Such a host can still be stopped. */
  encode(descriptor: number, command: Command & { id?: number }, blobs?: Uint8Array[]): Buffer {
    try {
      this.#credentials ??= credentialsFor(descriptor);
    } catch (error) {
      if (command.command !== "stop") throw error;
    }
    return encodeFrame({ ...command, ...this.#credentials }, blobs);
  }
}

function credentialsFor(descriptor: number): Credentials {
  try {
    return { version: HOST_VERSION, proof: addon().checkHost(descriptor), environment: gitEnvironment() };
  } catch (error) {
    const message = `the index host may see other files than this process, as across a sandbox (${messageOf(error)})`;
    throw new RepoSearchError("host", message);
  }
}

/** Whether this is the last frame about its order. Throws if it is a refusal. */
export function isLast({ message }: Frame): boolean {
  const refusal = message.error as { code: ErrorCode; message: string } | undefined;
  if (refusal) throw new RepoSearchError(refusal.code, refusal.message);
  return "done" in message;
}
