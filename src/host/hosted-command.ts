/** Runs the command inside the host, for a launcher. What cannot be done here is left to the Node program. */
import type { Socket } from "node:net";
import type { CommandContext, EngineChoice } from "../cli/context.ts";
import { runCommand } from "../cli/run.ts";
import { debug } from "../debug.ts";
import { messageOf, RepoSearchError } from "../errors.ts";
import { runJob } from "../native/calls.ts";
import type { NativeIndex } from "../native/contract.ts";
import { EXIT } from "../output/exit.ts";
import type { Output } from "../output/stdio.ts";
import type { Engine } from "../query/search.ts";
import { Admission } from "./admission.ts";
import { type Host, INTRODUCTION_MS } from "./connection.ts";
import { decodeLaunch, encodeRecord, type Launch, RECORD, type RecordKind } from "./launcher-protocol.ts";
import { HEARTBEAT_MS, MAX_COMMAND_BYTES } from "./protocol.ts";

const FLUSH_AT = 32 * 1024;

export function serveLauncher(socket: Socket, host: Host): void {
  const admission = new Admission(socket);
  let received: Buffer | undefined;
  const receive = (chunk: Buffer) => {
    received = received ? Buffer.concat([received, chunk]) : chunk;
    if (received.length > MAX_COMMAND_BYTES) socket.destroy();
    const launch = decodeLaunch(received);
    if (!launch) return;
    socket.off("data", receive).setTimeout(0);
    void new HostedCommand(socket, launch).run(admission, host);
  };
  socket.on("data", receive).setTimeout(INTRODUCTION_MS, () => socket.destroy());
  socket.on("error", (error) => debug(`dropped a launcher: ${messageOf(error)}`));
}

const needs = (what: string) => new RepoSearchError("host", `the command needs ${what}`);

class HostedCommand {
  readonly #socket: Socket;
  readonly #launch: Launch;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  /** Whether some of stdout has left, after which the Node program can no longer take over. */
  #isCommitted = false;

  constructor(socket: Socket, launch: Launch) {
    this.#socket = socket;
    this.#launch = launch;
  }

  async run(admission: Admission, host: Host): Promise<void> {
    const heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    let code: number = EXIT.failure;
    try {
      admission.requireSameAnswers(this.#launch);
      if (this.#launch.env.REPO_SEARCH_DEBUG) throw needs("a log of its own");
      const index = host.repositories.indexFor(this.#launch.cwd);
      host.touch();
      code = await runCommand(this.#context(index));
    } catch (error) {
      debug(`declined a launcher's command: ${messageOf(error)}`);
    }
    clearInterval(heartbeat);
    // A failure may be the host's alone, as when a path names the client's /dev/stdin.
    const declines = (code === EXIT.failure || code === EXIT.usage) && !this.#isCommitted;
    if (declines) this.#pending = [encodeRecord(RECORD.declined, 0)];
    else this.#pending.push(encodeRecord(RECORD.exit, code));
    this.#flush();
  }

  #context(index: NativeIndex): CommandContext {
    const { args, cwd, env, pid, stdin, stdoutIsTerminal, stderrIsTerminal } = this.#launch;
    return {
      args,
      cwd,
      env,
      pid,
      stdout: this.#output(RECORD.stdout, stdoutIsTerminal),
      stderr: this.#output(RECORD.stderr, stderrIsTerminal),
      stdinState() {
        if (stdin === "pending") throw needs("a later look at its standard input");
        return stdin;
      },
      readStdin() {
        throw needs("its standard input");
      },
      // As `os.tmpdir()` would choose.
      tempFolder: () => env.TMPDIR || env.TMP || env.TEMP || "/tmp",
      engine: (choice) => this.#engine(index, choice),
    };
  }

  #engine(index: NativeIndex, { useIndex, onProgress }: EngineChoice): Engine {
    if (!useIndex) throw needs("a scan of its own");
    return async (job) => {
      const clientGone = new AbortController();
      const cancel = () => clientGone.abort();
      this.#socket.on("close", cancel);
      try {
        return await runJob({ ...job, signal: clientGone.signal, onProgress }, index);
      } finally {
        this.#socket.off("close", cancel);
      }
    };
  }

  #output(kind: RecordKind, isTerminal: boolean): Output {
    return {
      isTerminal: () => isTerminal,
      write: (text) => {
        if (text === "") return;
        this.#pending.push(encodeRecord(kind, text));
        this.#pendingBytes += text.length;
        if (this.#pendingBytes >= FLUSH_AT) this.#flush();
      },
    };
  }

  #beat(): void {
    this.#pending.push(encodeRecord(RECORD.stderr, ""));
    this.#flush();
  }

  #flush(): void {
    const records = this.#pending;
    this.#isCommitted ||= records.some(([kind]) => kind === RECORD.stdout);
    this.#pending = [];
    this.#pendingBytes = 0;
    this.#socket.write(records.length === 1 ? (records[0] as Buffer) : Buffer.concat(records));
  }
}
