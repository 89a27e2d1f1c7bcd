/** The host's side of a connection from a Node program. */
import type { Socket } from "node:net";
import { isAbsolute } from "node:path";
import { debug } from "../debug.ts";
import { messageOf, toRepoSearchError, usageError } from "../errors.ts";
import { boundaryOf, type Job, runJob } from "../native/calls.ts";
import { Admission } from "./admission.ts";
import { runInTurn } from "./crowd.ts";
import { encodeFrame, type Frame, FrameReader } from "./frames.ts";
import {
  encodeAnswer,
  type HostStatus,
  MAX_COMMAND_BYTES,
  MAX_GREETING_BYTES,
  type Order,
} from "./protocol.ts";
import type { HostRecord } from "./record.ts";
import type { Repositories } from "./repositories.ts";

export interface Host {
  record: HostRecord;
  repositories: Repositories;
  /** Puts off the idle exit. */
  touch(): void;
  /** The servers that are connected. While there is one, the host is not idle. */
  servers: Set<Socket>;
  /** Whether a user has asked for the host. If only servers have, it leaves soon after them. */
  isKept: boolean;
  /** Stops taking connections, and exits once `last` has closed. */
  stop(last: Socket): void;
}

/** A client that has not introduced itself after this long is dropped. */
const INTRODUCTION_MS = 10_000;

/** Whatever a client sends, the worst that follows is the end of its own connection. */
export class Connection {
  readonly #socket: Socket;
  readonly #host: Host;
  readonly #admission: Admission;
  readonly #reader = new FrameReader(MAX_GREETING_BYTES);
  readonly #running = new Map<number | undefined, AbortController>();
  #awaits: "greeting" | "order" | "nothing" = "greeting";

  constructor(socket: Socket, host: Host) {
    this.#socket = socket;
    this.#host = host;
    this.#admission = Admission.of(socket);
    socket.on("data", (chunk: Buffer) => {
      try {
        for (const frame of this.#reader.read(chunk)) this.#receive(frame);
      } catch (error) {
        socket.destroy(error as Error);
      }
    });
    socket.setTimeout(INTRODUCTION_MS, () => socket.destroy());
    socket.on("error", (error) => debug(`dropped a client: ${messageOf(error)}`));
    socket.on("close", () => {
      for (const query of this.#running.values()) query.abort();
      host.servers.delete(socket);
      host.repositories.release(this);
    });
  }

  #receive({ message, blobs }: Frame): void {
    if (this.#awaits === "nothing") throw new Error("a frame came out of turn");
    if (this.#awaits === "order") {
      if (message.command !== "join" && !this.#host.servers.has(this.#socket)) this.#awaits = "nothing";
      void this.#reply(message as unknown as Order, blobs);
      return;
    }
    if (message.key !== this.#host.record.clientKey) throw new Error("it has no key");
    this.#awaits = "order";
    this.#reader.limit = MAX_COMMAND_BYTES;
    this.#socket.write(encodeFrame({ key: this.#host.record.hostKey }));
  }

  async #reply(order: Order, blobs: Buffer[]): Promise<void> {
    if (order.command === "cancel") return this.#running.get(order.id)?.abort();
    try {
      this.#socket.write(await this.#perform(order, blobs));
    } catch (failure) {
      const { code, message } = toRepoSearchError(failure);
      debug(`no answer to ${order.command}: ${message}`);
      this.#socket.write(encodeFrame({ id: order.id, error: { code, message } }));
    }
    if (!this.#host.servers.has(this.#socket)) this.#socket.end();
  }

  async #perform(order: Order, blobs: Buffer[]): Promise<Buffer> {
    const host = this.#host;
    const { repositories } = host;
    if (order.command === "stop") host.stop(this.#socket);
    else if (order.command === "status") this.#admission.requireSameFiles(order);
    else {
      this.#admission.requireSameAnswers(order);
      host.touch();
      if (order.command === "query")
        return this.#query(order.id, { request: order.request, patterns: blobs });
      if (order.command === "join") host.servers.add(this.#socket.setTimeout(0));
      else if (order.command === "hold") repositories.hold(absolute(order.root), this);
      else if (order.command === "rebuild") repositories.rebuild(absolute(order.root));
      else if (order.command === "start") {
        repositories.hold(absolute(order.root), host);
        host.isKept = true;
      } else throw usageError("unknown command");
    }
    const { pid, version, address } = host.record;
    const listed = this.#admission.seesSameFiles(order) ? repositories.list() : [];
    return encodeFrame({
      id: order.id,
      done: { pid, version, address, repositories: listed } satisfies HostStatus,
    });
  }

  /** The addon checks the request. A client could run it by itself, so its bounds are its own affair. */
  async #query(id: number | undefined, job: Job): Promise<Buffer> {
    const { repositories, servers } = this.#host;
    const root = absolute(job.request?.root);
    const index = servers.has(this.#socket)
      ? repositories.hold(root, this)
      : repositories.indexAt(boundaryOf(root));
    const query = new AbortController();
    this.#running.set(id, query);
    const onProgress = (scanned: number) => {
      this.#host.touch();
      this.#socket.write(encodeFrame({ id, scanned }));
    };
    try {
      const watched = { ...job, signal: query.signal, onProgress };
      return encodeAnswer(
        id,
        await runInTurn(watched, index, repositories.countHolders(index), (timed) => runJob(timed, index)),
      );
    } finally {
      this.#running.delete(id);
    }
  }
}

/** A relative root would start at the host's working directory, which is the top of the drive. */
function absolute(root: unknown): string {
  if (typeof root === "string" && isAbsolute(root)) return root;
  throw usageError("root must be absolute");
}
