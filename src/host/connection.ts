import type { Socket } from "node:net";
import { RepoSearchError, toRepoSearchError, usageError } from "../errors.ts";
import { newControl, runJob } from "../native/calls.ts";
import type { SearchRequest } from "../native/contract.ts";
import { encodeFrame, type Frame, FrameReader } from "./frames.ts";
import {
  type Command,
  gitEnvironment,
  HEARTBEAT_MS,
  HOST_VERSION,
  type HostStatus,
  MAX_COMMAND_BYTES,
  MAX_GREETING_BYTES,
} from "./protocol.ts";
import { recheck, recheckRoot } from "./recheck.ts";
import type { HostRecord } from "./record.ts";
import type { Repositories } from "./repositories.ts";

export interface Host {
  record: HostRecord;
  repositories: Repositories;
  /** Puts off the idle exit. */
  touch(): void;
  /** Stops taking connections, and exits once `last` has closed. */
  stop(last: Socket): void;
}

/** A client that neither sends nor reads for this long is dropped. */
const CLIENT_SILENCE_MS = 10_000;

const ownEnvironment = gitEnvironment();

/** Serves one exchange. Whatever a client sends, the worst that follows is the end of its own connection. */
export function serve(socket: Socket, host: Host): void {
  const reader = new FrameReader(MAX_GREETING_BYTES);
  let stage: "greeting" | "command" | "over" = "greeting";

  function receive(frame: Frame): void {
    if (stage === "greeting" && frame.message.key === host.record.clientKey) {
      stage = "command";
      reader.limit = MAX_COMMAND_BYTES;
      socket.write(encodeFrame({ key: host.record.hostKey }));
    } else if (stage === "command") {
      stage = "over";
      reader.limit = 0;
      perform(frame, socket, host)
        .catch((failure) => {
          const { code, message } = toRepoSearchError(failure);
          return encodeFrame({ error: { code, message } });
        })
        .then((answer) => socket.end(answer));
    } else {
      throw new Error("a frame came out of turn");
    }
  }

  socket.on("data", (chunk: Buffer) => {
    try {
      for (const frame of reader.read(chunk)) receive(frame);
    } catch {
      socket.destroy();
    }
  });
  socket.setTimeout(CLIENT_SILENCE_MS, () => socket.destroy());
  socket.on("error", () => socket.destroy());
}

async function perform({ message, blobs }: Frame, socket: Socket, host: Host): Promise<Buffer> {
  const order = message as Command;
  if (order.command === "stop") host.stop(socket);
  else if (order.command !== "status") {
    checkSameSettings(message);
    host.touch();
    if (order.command === "search") return search(order.request, blobs, socket, host);
    if (order.command === "start") host.repositories.start(recheckRoot(order.root));
    else if (order.command === "rebuild") host.repositories.rebuild(recheckRoot(order.root));
    else throw usageError("unknown command");
  }
  const { pid, version, address } = host.record;
  return encodeFrame({
    done: { pid, version, address, repositories: host.repositories.list() } satisfies HostStatus,
  });
}

function checkSameSettings({ version, environment }: Frame["message"]): void {
  const refuse = (difference: string) =>
    new RepoSearchError(
      "host",
      `the index host ${difference}; run \`repo-search-ctl index stop\` and start it again`,
    );
  if (version !== HOST_VERSION) throw refuse("is of another version");
  if (environment !== ownEnvironment)
    throw refuse("was started with other XDG_CONFIG_HOME or GIT_CONFIG variables");
}

async function search(
  request: SearchRequest,
  patterns: Buffer[],
  socket: Socket,
  host: Host,
): Promise<Buffer> {
  const job = recheck(request, patterns);
  const index = host.repositories.indexFor(job.request.root);
  const control = newControl();
  const clientGone = new AbortController();
  const abort = () => clientGone.abort();
  socket.once("close", abort);
  const heartbeat = setInterval(
    () => socket.write(encodeFrame({ scanned: control.scanned() })),
    HEARTBEAT_MS,
  );
  try {
    const { summary, numbers, text } = await runJob({ ...job, signal: clientGone.signal }, index, control);
    const numberBytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
    return encodeFrame({ done: summary }, [numberBytes, Buffer.from(text, "latin1")]);
  } finally {
    clearInterval(heartbeat);
    socket.off("close", abort);
  }
}
