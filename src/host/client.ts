/** The blocking client, for programs that ask once and exit. */

import { debug } from "../debug.ts";
import { messageOf } from "../errors.ts";
import type { Job } from "../native/calls.ts";
import type { PackedAnswer } from "../native/contract.ts";
import { type BlockingConnection, bindings } from "./bindings.ts";
import { asHostError, Conversation, isLast } from "./conversation.ts";
import { type Patience, patienceFor } from "./deadline.ts";
import type { Frame } from "./frames.ts";
import { type Command, decodeAnswer, HOST_VERSION } from "./protocol.ts";
import type { HostRecord } from "./record.ts";

interface Exchange extends Patience {
  blobs?: Uint8Array[];
  onProgress?: (scanned: number) => void;
}

const NOTHING = new Uint8Array();

/** Sends one command, once the other side has proved that it is the host of `record`. Returns its last frame. */
export function ask(record: HostRecord, command: Command, exchange: Exchange): Frame {
  let connection: BlockingConnection | undefined;
  try {
    connection = new (bindings().BlockingConnection)(record.address, exchange.silenceMs);
    const conversation = new Conversation(record);
    let outgoing: Uint8Array = conversation.greeting;
    for (const deadline = Date.now() + exchange.totalMs; Date.now() <= deadline; ) {
      const wasOpen = conversation.isOpen;
      for (const frame of conversation.read(connection.exchange(outgoing))) {
        if (!wasOpen) throw new Error("it answered before it was asked");
        if (isLast(frame)) return frame;
        exchange.onProgress?.(Number(frame.message.scanned));
      }
      const hasOpened = conversation.isOpen && !wasOpen;
      outgoing = hasOpened ? conversation.encode(connection.descriptor(), command, exchange.blobs) : NOTHING;
    }
    throw new Error("it is taking too long");
  } catch (error) {
    throw asHostError(error);
  } finally {
    connection?.close();
  }
}

/** Undefined when the host cannot answer, for whatever reason: a scan then gives the answer, or the error. */
export function runThroughHost(
  record: HostRecord,
  job: Job,
  onProgress: Exchange["onProgress"],
): PackedAnswer | undefined {
  try {
    if (record.version !== HOST_VERSION) throw new Error("it is of another version");
    const exchange = { ...patienceFor(job), blobs: job.patterns, onProgress };
    return decodeAnswer(ask(record, { command: "query", request: job.request }, exchange));
  } catch (error) {
    debug(`scanning, since the host gave no answer: ${messageOf(error)}`);
    return undefined;
  }
}
