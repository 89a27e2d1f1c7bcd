/** A lasting connection to the host, for a server. Many queries share it, and none blocks the event loop. */
import { connect, type Socket } from "node:net";
import { abortedBy, onAbort } from "../native/abort.ts";
import { asHostError, Conversation, HostUnreachable, isLast } from "./conversation.ts";
import type { Patience } from "./deadline.ts";
import { descriptorOf } from "./descriptor.ts";
import type { Frame } from "./frames.ts";
import type { Command } from "./protocol.ts";
import type { HostRecord } from "./record.ts";

interface Exchange extends Patience {
  blobs?: Uint8Array[];
  signal?: AbortSignal;
}

interface Call {
  send(): void;
  /** The host has spoken. */
  heard(): void;
  resolve(frame: Frame): void;
  reject(error: unknown): void;
}

/** It keeps the process alive only while a call is under way. */
export class Channel {
  readonly #socket: Socket;
  readonly #conversation: Conversation;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;

  constructor(record: HostRecord) {
    this.#conversation = new Conversation(record);
    this.#socket = connect(record.address).unref();
    this.#socket.on("data", (chunk: Buffer) => this.#receive(chunk));
    this.#socket.on("error", (error) => this.close(error));
    this.#socket.on("close", () => this.close("it hung up"));
    this.#socket.write(this.#conversation.greeting);
  }

  get isClosed(): boolean {
    return this.#socket.destroyed;
  }

  /** Returns the host's last frame. A host that goes silent closes the channel. */
  async ask(command: Command, { silenceMs, totalMs, blobs, signal }: Exchange): Promise<Frame> {
    if (signal?.aborted) throw abortedBy(signal);
    if (this.isClosed) throw new HostUnreachable("it hung up");
    const id = ++this.#lastId;
    const silence = setTimeout(() => this.close("it is silent"), silenceMs);
    const overdue = setTimeout(() => this.#cancel(id, new HostUnreachable("it is taking too long")), totalMs);
    const stopListening = onAbort(signal, (aborted) => this.#cancel(id, abortedBy(aborted)));
    try {
      return await new Promise((resolve, reject) => {
        const send = () => this.#send({ ...command, id }, blobs);
        this.#calls.set(id, { send, heard: () => silence.refresh(), resolve, reject });
        if (this.#conversation.isOpen) send();
      });
    } finally {
      this.#calls.delete(id);
      clearTimeout(silence);
      clearTimeout(overdue);
      stopListening();
    }
  }

  close(cause: unknown = "the connection was closed"): void {
    this.#socket.destroy();
    for (const call of this.#calls.values()) call.reject(asHostError(cause));
  }

  #send(command: Command & { id: number }, blobs?: Uint8Array[]): void {
    this.#socket.write(this.#conversation.encode(descriptorOf(this.#socket), command, blobs));
  }

  #cancel(id: number, error: unknown): void {
    this.#calls.get(id)?.reject(error);
    if (this.#conversation.isOpen && !this.isClosed) this.#send({ command: "cancel", id });
  }

  #receive(chunk: Buffer): void {
    const wasOpen = this.#conversation.isOpen;
    try {
      for (const frame of this.#conversation.read(chunk)) this.#settle(frame);
      for (const call of this.#calls.values()) {
        call.heard();
        if (!wasOpen && this.#conversation.isOpen) call.send();
      }
    } catch (error) {
      this.close(error);
    }
  }

  #settle(frame: Frame): void {
    const call = this.#calls.get(frame.message.id as number);
    try {
      if (isLast(frame)) call?.resolve(frame);
    } catch (refusal) {
      call?.reject(refusal);
    }
  }
}
