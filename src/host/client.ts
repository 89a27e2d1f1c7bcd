import { type ErrorCode, messageOf, RepoSearchError } from "../errors.ts";
import type { Job } from "../native/calls.ts";
import type { PackedAnswer } from "../native/contract.ts";
import { encodeFrame, type Frame, FrameReader } from "./frames.ts";
import {
  type Command,
  gitEnvironment,
  HOST_VERSION,
  MAX_ANSWER_BYTES,
  MAX_GREETING_BYTES,
} from "./protocol.ts";
import type { HostRecord } from "./record.ts";

interface Exchange {
  blobs?: Uint8Array[];
  /** How long the host may say nothing. */
  silenceMs: number;
  /** How long it may work, however often it speaks. */
  totalMs: number;
  onProgress?: (scanned: number) => void;
  /** Leaves the connection for the process's exit to close. Closing a socket makes Node set up `process.stderr`. */
  lastUse?: boolean;
}

/** The host is dead, hung or not ours. A host that answers with a refusal gives a plain `RepoSearchError`. */
export class HostUnreachable extends RepoSearchError {
  constructor(cause: unknown) {
    super("host", `the index host does not answer (${messageOf(cause)})`, { cause });
  }
}

/** Sends one command, but only after the other side has proved that it is the host of `record`. */
export function ask(record: HostRecord, command: Command, exchange: Exchange): Promise<Frame> {
  return new Promise((resolve, reject) => {
    const deadline = Date.now() + exchange.totalMs;
    const reader = new FrameReader(MAX_GREETING_BYTES);
    const socket = process
      .getBuiltinModule("node:net")
      .connect({ path: record.address, allowHalfOpen: true });
    let trusted = false;

    const refuse = (error: RepoSearchError) => {
      socket.destroy();
      reject(error);
    };
    const fail = (cause: unknown) => refuse(new HostUnreachable(cause));

    function receive(frame: Frame): void {
      const { key, scanned, error } = frame.message;
      if (!trusted) {
        if (key !== record.hostKey) throw new Error("another program holds its address");
        trusted = true;
        reader.limit = MAX_ANSWER_BYTES;
        socket.write(
          encodeFrame({ ...command, version: HOST_VERSION, environment: gitEnvironment() }, exchange.blobs),
        );
      } else if ("done" in frame.message) {
        if (exchange.lastUse) socket.removeAllListeners("end").unref();
        else socket.destroy();
        resolve(frame);
      } else if (error) {
        const { code, message } = error as { code: ErrorCode; message: string };
        refuse(new RepoSearchError(code, message));
      } else {
        exchange.onProgress?.(Number(scanned));
      }
    }

    socket.on("data", (chunk: Buffer) => {
      try {
        for (const frame of reader.read(chunk)) receive(frame);
        if (Date.now() > deadline) fail("it is taking too long");
      } catch (error) {
        fail(error);
      }
    });
    socket.setTimeout(exchange.silenceMs, () => fail("it is silent"));
    socket.on("error", fail);
    socket.on("end", () => fail("it hung up"));
    socket.write(encodeFrame({ key: record.clientKey }));
  });
}

const SEARCH_SILENCE_MS = 1000;

/** Undefined when the host cannot answer, for whatever reason: a scan then gives the answer, or the error. */
export async function searchThroughHost(
  record: HostRecord,
  { request, patterns }: Job,
  onProgress: (scanned: number) => void,
): Promise<PackedAnswer | undefined> {
  if (record.version !== HOST_VERSION) return undefined;
  try {
    const totalMs = request.timeoutMs + SEARCH_SILENCE_MS;
    const exchange = { blobs: patterns, silenceMs: SEARCH_SILENCE_MS, totalMs, onProgress, lastUse: true };
    const { message, blobs } = await ask(record, { command: "search", request }, exchange);
    const [numbers, text] = blobs as [Buffer, Buffer];
    // The copy aligns the numbers.
    return {
      summary: message.done as string,
      numbers: new Uint32Array(new Uint8Array(numbers).buffer),
      text,
    };
  } catch {
    return undefined;
  }
}
