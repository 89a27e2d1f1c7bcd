import { execFile, spawnSync } from "node:child_process";
import type { Socket } from "node:net";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { afterGreeting, heartbeat, standIn } from "../host/support.ts";
import { makeRepo, programs } from "../support/index.ts";

/** util-linux's `script` lends a terminal. */
const hasScript = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;
const root = makeRepo({ a: "hit\nhit\n", b: "hit\n" });

async function onTerminal(
  args: string,
  variables: NodeJS.ProcessEnv = {},
  onOutput?: (soFar: string) => void,
): Promise<string> {
  const env = {
    ...process.env,
    TERM: "xterm",
    SHELL: "/bin/sh",
    NODE: process.execPath,
    CLI: programs.cli,
    ...variables,
  };
  const command = ["-qec", `"$NODE" "$CLI" ${args}`, "/dev/null"];
  const run = promisify(execFile)("script", command, { cwd: root, env });
  let soFar = "";
  run.child.stdout?.on("data", (chunk) => {
    soFar += chunk;
    onOutput?.(soFar);
  });
  return (await run).stdout.replaceAll("\r\n", "\n");
}

describe.runIf(hasScript)("on a terminal", () => {
  it("rows are grouped by file, and coloured unless NO_COLOR is set", async () => {
    expect(await onTerminal("hit")).toContain("\x1b[1;31mhit\x1b[0m");
    expect(await onTerminal("hit", { NO_COLOR: "1" })).toMatch(/scanned\na\n1: hit\n2: hit\n\nb\n1: hit\n$/);
  });

  it("a slow search shows progress, and erases it before the answer", async () => {
    // The host works until the progress line has been seen, however long that takes.
    let host: Socket | undefined;
    await standIn(
      afterGreeting((socket) => {
        host = socket;
        heartbeat(socket);
      }),
    );
    const output = await onTerminal("hit --color never", {}, (soFar) => {
      if (soFar.includes("searching: 1 entry")) host?.destroy();
    });
    expect(output).toContain("searching: 1 entry");
    expect(output).toContain(" s\r\x1b[Kpattern ");
  });
});
