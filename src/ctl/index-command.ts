import { setTimeout as sleep } from "node:timers/promises";
import { RepoSearchError } from "../errors.ts";
import { hostStatus, rebuildIndex, startIndex, stopHost } from "../host/control.ts";
import type { HostStatus } from "../host/protocol.ts";
import { runHost } from "../host/server.ts";
import { requireNative } from "../native/addon.ts";
import { boundaryOf } from "../native/calls.ts";
import { escapeName, toJsonLine } from "../output/escape.ts";
import { EXIT } from "../output/exit.ts";
import { print, STDOUT } from "../output/stdio.ts";
import { formatSize, plural } from "../quantities.ts";
import { choose } from "./choose.ts";
import { INDEX_ACTIONS } from "./commands.ts";

const POLL_MS = 20;
/** Most repositories are indexed within this time. A larger one goes on in the background. */
const GRACE_MS = 1000;

export async function runIndex(args: string[]): Promise<number> {
  const [word, ...extra] = args.filter((arg) => !arg.startsWith("-"));
  const action = choose("subcommand", word, INDEX_ACTIONS);
  const flags = [...args.filter((arg) => arg.startsWith("-")), ...extra].map((arg) =>
    choose("flag", arg, ["--json", "--wait", "--on-demand"]),
  );
  const report = (json: object, text: string) =>
    print(STDOUT, flags.includes("--json") ? toJsonLine(json) : text);

  if (action === "serve" || action === "rebuild") requireNative("the index host");
  if (action === "serve") {
    await runHost({ onDemand: flags.includes("--on-demand") });
  } else if (action === "stop") {
    const stopped = stopHost();
    const text = stopped ? `stopped the index host (pid ${stopped.pid})\n` : describe(undefined);
    report({ running: false, stopped: stopped !== undefined, pid: stopped?.pid }, text);
  } else {
    const status = action === "status" ? hostStatus() : await build(action, flags.includes("--wait"));
    report({ running: status !== undefined, repositories: [], ...status }, describe(status));
  }
  return EXIT.complete;
}

async function build(action: "start" | "rebuild", untilReady: boolean): Promise<HostStatus> {
  const boundary = boundaryOf(process.cwd());
  let status = action === "start" ? await startIndex(boundary) : rebuildIndex(boundary);
  const deadline = untilReady ? Number.POSITIVE_INFINITY : Date.now() + GRACE_MS;
  const isBuilding = () =>
    status?.repositories.some(({ root, health }) => root === boundary && health === "building");
  while (isBuilding() && Date.now() < deadline) {
    await sleep(POLL_MS);
    status = hostStatus();
  }
  if (status) return status;
  throw new RepoSearchError("host", "no index host answers; run `repo-search-ctl index start`");
}

function describe(status: HostStatus | undefined): string {
  if (!status) return "no index host answers\n";
  const lines = status.repositories.map(({ root, health, freshness, reason, files, bytes, memoryBytes }) => {
    const size = `${plural(files, "file")} (${formatSize(bytes)}) in ${formatSize(memoryBytes)} of memory`;
    return `  ${escapeName(`${root}: ${health}, ${size}, kept fresh by ${freshness}${reason ? ` (${reason})` : ""}`)}\n`;
  });
  return `the index host is running (pid ${status.pid}, version ${status.version})\n${lines.join("")}`;
}
