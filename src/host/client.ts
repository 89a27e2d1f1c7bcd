import { type ErrorCode, messageOf, RepoSearchError } from "../errors.ts";
import { callAddon, type Job } from "../native/calls.ts";
import type { Link, PackedAnswer } from "../native/contract.ts";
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
}

/** The host is dead, hung or not ours. A host that answers with a refusal gives a plain `RepoSearchError`. */
export class HostUnreachable extends RepoSearchError {
  constructor(cause: unknown) {
    super("host", `the index host does not answer (${messageOf(cause)})`, { cause });
  }
}

/** Sends one command, but only after the other side has proved that it is the host of `record`. */
export function ask(record: HostRecord, command: Command, exchange: Exchange): Frame {
  const link = callAddon((native) => new native.Link(record.address));
  let answer: Frame;
  try {
    answer = converse(link, record, command, exchange);
  } catch (error) {
    throw new HostUnreachable(error);
  } finally {
    link.close();
  }
  const refusal = answer.message.error as { code: ErrorCode; message: string } | undefined;
  if (refusal) throw new RepoSearchError(refusal.code, refusal.message);
  return answer;
}

/** Returns the host's last frame. */
function converse(link: Link, record: HostRecord, command: Command, exchange: Exchange): Frame {
  const reader = new FrameReader(MAX_GREETING_BYTES);
  let trusted = false;
  let outgoing: Uint8Array = encodeFrame({ key: record.clientKey });
  for (const deadline = Date.now() + exchange.totalMs; Date.now() <= deadline; ) {
    const chunk = callAddon(() => link.exchange(outgoing, exchange.silenceMs));
    outgoing = new Uint8Array();
    for (const frame of reader.read(chunk)) {
      const { message } = frame;
      if (!trusted) {
        if (message.key !== record.hostKey) throw new Error("another program holds its address");
        trusted = true;
        reader.limit = MAX_ANSWER_BYTES;
        outgoing = encodeFrame(
          { ...command, version: HOST_VERSION, environment: gitEnvironment() },
          exchange.blobs,
        );
      } else if ("done" in message || message.error) {
        return frame;
      } else {
        exchange.onProgress?.(Number(message.scanned));
      }
    }
  }
  throw new Error("it is taking too long");
}

const SEARCH_SILENCE_MS = 1000;

/** Undefined when the host cannot answer, for whatever reason: a scan then gives the answer, or the error. */
export function searchThroughHost(
  record: HostRecord,
  { request, patterns }: Job,
  onProgress: Exchange["onProgress"],
): PackedAnswer | undefined {
  if (record.version !== HOST_VERSION) return undefined;
  try {
    const totalMs = request.timeoutMs + SEARCH_SILENCE_MS;
    const exchange = { blobs: patterns, silenceMs: SEARCH_SILENCE_MS, totalMs, onProgress };
    const { message, blobs } = ask(record, { command: "search", request }, exchange);
    const [numbers, text] = blobs;
    if (!numbers || !text) return undefined;
    // The copy aligns the numbers.
    return {
      summary: message.done as string,
      numbers: new Uint32Array(new Uint8Array(numbers).buffer),
      text: text.toString("latin1"),
    };
  } catch {
    return undefined;
  }
}
