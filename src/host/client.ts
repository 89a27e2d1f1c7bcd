/** The blocking client, for programs that ask once and exit. */

import { addon } from "../native/addon.ts";
import type { Job } from "../native/calls.ts";
import type { PackedAnswer } from "../native/contract.ts";
import type { BlockingConnection } from "../native/generated/addon.ts";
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
    connection = new (addon().BlockingConnection)(record.address, exchange.silenceMs);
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

export function runThroughHost(record: HostRecord, job: Job): PackedAnswer {
  if (record.version !== HOST_VERSION) throw new Error("it is of another version");
  const exchange = { ...patienceFor(job), blobs: job.patterns, onProgress: job.onProgress };
  return decodeAnswer(ask(record, { command: "query", request: job.request }, exchange));
}
