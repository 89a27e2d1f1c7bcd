/** Runs the command inside the host, for a launcher. What cannot be done here is left to the Node program. */
import type { CommandContext } from "../cli/context.ts";
import { attemptCommand } from "../cli/run.ts";
import { debug } from "../debug.ts";
import { messageOf, RepoSearchError } from "../errors.ts";
import { boundaryOf, RunningJob } from "../native/calls.ts";
import type { Reply } from "../native/generated/addon.ts";
import { reportFailure } from "../output/exit.ts";
import { STDERR, STDOUT, type Streams } from "../output/stdio.ts";
import type { Admission } from "./admission.ts";
import type { Host } from "./connection.ts";
import type { Launch } from "./launch.ts";
import { HEARTBEAT_MS } from "./protocol.ts";

export async function runHosted(
  launch: Launch,
  reply: Reply,
  admission: Admission,
  host: Host,
): Promise<void> {
  const streams: Streams = {
    stdout: { isTerminal: () => launch.stdoutIsTerminal, write: (text) => reply.write(STDOUT, text) },
    stderr: { isTerminal: () => launch.stderrIsTerminal, write: (text) => reply.write(STDERR, text) },
  };
  const jobs: RunningJob[] = [];
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    admission.requireSameAnswers(launch);
    const running = attemptCommand(contextOf(launch, streams, host, jobs));
    host.touch();
    heartbeat = setInterval(() => {
      host.touch();
      if (!reply.beat()) for (const job of jobs) job.cancel();
    }, HEARTBEAT_MS);
    reply.exit(await running);
  } catch (error) {
    // A failure may be the host's alone, as when a path names the client's /dev/stdin.
    if (!reply.decline(error === STDIN_IS_PENDING))
      reply.exit(reportFailure("repo-search", error, false, streams));
    debug(`no answer for a launcher: ${messageOf(error)}`);
  } finally {
    clearInterval(heartbeat);
  }
}

const needs = (what: string) => new RepoSearchError("host", `the command needs ${what}`);

const STDIN_IS_PENDING = needs("a later look at its standard input");

function contextOf(launch: Launch, streams: Streams, host: Host, jobs: RunningJob[]): CommandContext {
  const { args, cwd, env, pid, stdin } = launch;
  const boundary = boundaryOf(cwd);
  const index = host.repositories.indexAt(boundary);
  return {
    args,
    cwd,
    boundary: () => boundary,
    env,
    pid,
    stdout: streams.stdout,
    stderr: streams.stderr,
    stdinState() {
      if (stdin === "pending") throw STDIN_IS_PENDING;
      return stdin;
    },
    readStdin() {
      throw needs("its standard input");
    },
    // As `os.tmpdir()` would choose.
    tempFolder: () => env.TMPDIR || env.TMP || env.TEMP || "/tmp",
    engine({ useIndex, onProgress }) {
      if (!useIndex) throw needs("a scan of its own");
      return (job) => {
        const running = new RunningJob({ ...job, onProgress }, index);
        jobs.push(running);
        return running.answer();
      };
    },
  };
}
